"""How much the reader takes, and its refusals of more."""

from contextvars import ContextVar

MOST_BYTES = 30_000_000
MOST_UNPACKED = 300_000_000
MOST_ROWS = 100_000
MOST_COLUMNS = 250
MOST_CELLS_ON_A_PAGE = 15_000_000  # more fit in a file only if most are empty
MOST_CHARACTERS = 2 * MOST_BYTES  # a workbook can hold one long text many times over
MOST_CLASSES = 100
MOST_CATEGORIES = 1000
LONGEST_NAME = 200
_SPARE_ROWS = 1000  # for titles, a header and totals, until they have been told from the data

STATED = f"{MOST_BYTES // 10**6} MB, {MOST_ROWS:,} rows and {MOST_COLUMNS} columns"
TOO_BIG = (
    f"The file is larger than {MOST_BYTES // 10**6} MB, which is the most that is read. "
    "Keep fewer rows or columns."
)
TOO_WORDY = (
    f"The cells hold more than {MOST_CHARACTERS // 10**6} million characters, which is the limit. "
    "Take out the columns of long text."
)
TOO_LONG = f"The table has more than {MOST_ROWS:,} rows, which is the limit. Keep a sample of them."


# The pages keep several copies of a table. A program may read a larger one.
for_the_pages: ContextVar[bool] = ContextVar("for_the_pages", default=False)


def check_grid(rows: int, columns: int) -> None:
    if rows > MOST_ROWS + _SPARE_ROWS:
        raise ValueError(TOO_LONG)
    if columns > MOST_COLUMNS:
        raise ValueError(
            f"The table is {columns:,} columns wide, and the limit is {MOST_COLUMNS}. "
            "Keep the columns that matter most."
        )
    if for_the_pages.get() and rows * columns > MOST_CELLS_ON_A_PAGE + _SPARE_ROWS * columns:
        raise ValueError(
            f"The table has more than {MOST_CELLS_ON_A_PAGE // 10**6} million cells, counting the "
            "empty ones, which is the limit. Keep fewer rows or columns."
        )
