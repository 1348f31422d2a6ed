"""What the server may keep, in bytes, besides the 320 MB that it needs for itself."""

TABLES = 170_000_000  # of all visitors together
ARRIVING = 90_000_000  # large files that are being sent, or waiting to be read
SMALL_FORESTS = 150_000_000  # counted with all their trees open, so they take less
# A worker process borrows this room while it runs.
LARGE_FORESTS = 300_000_000
