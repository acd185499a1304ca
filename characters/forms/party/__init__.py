"""The forms of a group's party screen."""
