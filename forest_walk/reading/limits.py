"""How much the reader takes, and its refusals of more."""

MOST_BYTES = 30_000_000
MOST_UNPACKED = 300_000_000
MOST_ROWS = 100_000
MOST_COLUMNS = 250
MOST_CLASSES = 100
MOST_CATEGORIES = 1000
LONGEST_NAME = 200
_SPARE_ROWS = 1000  # for titles, a header and totals, until they have been told from the data

STATED = f"{MOST_BYTES // 10**6} MB, {MOST_ROWS:,} rows and {MOST_COLUMNS} columns"
TOO_BIG = (
    f"The file is larger than {MOST_BYTES // 10**6} MB, which is the most that is read. "
    "Keep fewer rows or columns."
)
TOO_LONG = f"The table has more than {MOST_ROWS:,} rows, which is the limit. Keep a sample of them."


def check_grid(rows: int, columns: int) -> None:
    if rows > MOST_ROWS + _SPARE_ROWS:
        raise ValueError(TOO_LONG)
    if columns > MOST_COLUMNS:
        raise ValueError(
            f"The table is {columns:,} columns wide, and the limit is {MOST_COLUMNS}. "
            "Keep the columns that matter most."
        )
