"""The errors that the engine raises."""


class RuleError(Exception):
    """Something the rules do not allow. The message names the cause and is fit to show."""


class DiceError(RuleError):
    """A die code that cannot be read, or faces that do not fit the dice asked for."""


class NoChangeError(RuleError):
    """What was asked for would leave the character as they are."""


class UnconfirmedError(RuleError):
    """What was asked for is allowed, but may not be what was meant."""

    def __init__(self, doubt: str, go_on: str) -> None:
        super().__init__(doubt)
        self.go_on = go_on
        """The words for the button that confirms it."""
