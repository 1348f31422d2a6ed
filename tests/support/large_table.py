"""A made-up file that is large enough to be read, and written again, by a worker process."""

_ROWS = (
    f"{n % 997},{n % 89}.5,{n % 7},{n % 1009},{n % 13},the zone {n % 5},{'ab'[n % 2]}"
    for n in range(80_000)
)
_TEXT = "\n".join(["p,q,r,s,t,zone,y", *_ROWS])
LARGE_TABLE = {"name": "large.csv", "mimeType": "text/csv", "buffer": _TEXT.encode()}
