"""Numbers worked out from a fitted forest, with no words or pictures."""
