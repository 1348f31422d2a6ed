"""A notebook in which students write the functions of `forest_core/textbook.py` themselves."""
