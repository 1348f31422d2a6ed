"""Charts with axes, as plotly figures."""
