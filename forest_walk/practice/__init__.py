"""Questions about a fitted forest: asking them, reading answers, and marking."""
