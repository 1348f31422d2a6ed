"""The Python that only ever runs on Pyodide."""
