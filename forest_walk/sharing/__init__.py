"""The Share sheet, and the files that it offers."""
