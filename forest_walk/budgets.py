"""What the server may keep, in bytes. With its own 330 MB, these add up to less than 1 GB."""

TABLES = 170_000_000  # of all visitors together
ARRIVING = 90_000_000  # large files that are being sent, or waiting to be read
SMALL_FORESTS = 150_000_000
# A worker process borrows this room while it runs.
LARGE_FORESTS = 300_000_000
