"""What other apps can learn about adventures."""

from django.dispatch import Signal

edition_published = Signal()
"""Sent with `adventure`, within the transaction. A receiver's `RuleError` refuses the edition."""
