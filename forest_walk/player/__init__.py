"""The browser-side player, and the thin edge that joins it to Streamlit."""
