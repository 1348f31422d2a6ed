"""The Streamlit host. Nothing else knows of cookies, processes or memory budgets."""
