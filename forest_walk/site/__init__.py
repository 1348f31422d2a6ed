"""The whole app as static files. Its Python runs in the visitor's browser, on Pyodide."""
