class RuleError(Exception):
    """Something the rules do not allow. The message names the cause and is fit to show."""


class DiceError(RuleError):
    """A die code that cannot be read, or faces that do not fit the dice asked for."""
