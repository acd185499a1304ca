"""The checks that a referee calls for."""

from msgspec.structs import replace

from characters.services.journal import Change
from rules.engine.checks import Verdict


def answer_call(change: Change, subject: str, verdict: Verdict, against: int = 0) -> None:
    """Record the verdict for the referee, if this is the check that they called for."""
    call = change.character.called
    if (
        call
        and (call.subject, call.against) == (subject, against)
        and call.result in ("", Verdict.TIE)
    ):
        change.update(change.character, called=replace(call, result=verdict.value))
