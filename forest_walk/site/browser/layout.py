"""What the build and the browser must agree on."""

LIBRARY, CALLS, TABLE = "learner.so", "learner.json", "table.lesson.json"
FIRST_ARGUMENT = 72  # bytes into a call's slots. Its result and its error come before
