"""The error for a stat block that cannot be read."""

from rules.engine.errors import RuleError


class StatBlockError(RuleError):
    pass
