"""Asking and marking, for the walk, Practice and the worksheets."""
