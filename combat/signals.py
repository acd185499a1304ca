"""What other apps can learn about fights.

The signals are sent inside the change's transaction, with `Fight` as their sender. A receiver
that raises `RuleError` refuses the change, and the player is shown its message.
"""

from django.dispatch import Signal

fight_started = Signal()
"""Sent with `fight` before its first move is saved, also after a redo."""

fight_ended = Signal()
"""Sent with `fight` once it has its outcome and the sheets are written, also after a redo."""

fight_undone = Signal()
"""Sent with `fight` and `removed` when its ending or its start is taken back.

`removed` is true for the start, and the fight is then about to be deleted.
"""
