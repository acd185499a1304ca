"""Finds what is wrong with a book that can be read. `warnings.checked` is the way in."""
