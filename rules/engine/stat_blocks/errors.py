from rules.engine.errors import RuleError


class StatBlockError(RuleError):
    pass
