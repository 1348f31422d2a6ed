"""Your own table: bringing it, checking how it was read, and editing it."""
