"""The most that a sheet can hold. Forms, adventures and their odds all go by these."""

MAX_LEVEL = 99
MAX_SCORE = 999
MAX_PIECES = 9999
MAX_MONEY = 10**9
MAX_HOURS = 365 * 24
