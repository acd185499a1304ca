"""The rules of both games in plain Python. Whatever rolls takes its dice as an argument."""
