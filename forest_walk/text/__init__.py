"""Markup, numbers and plurals."""
