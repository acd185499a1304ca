"""Records how a character answered the check that their referee called for."""

from msgspec.structs import replace

from characters.models import Character
from characters.models.character import Call
from characters.services.journal import Change
from rules.engine.checks import Verdict


def answer_call(change: Change, subject: str, verdict: Verdict, against: int = 0) -> None:
    """Record the verdict for the referee, if this is the check that they called for."""
    if call := _open_call(change.character, subject, against):
        change.update(change.character, called=replace(call, result=verdict.value))


def called_modifier(character: Character, subject: str, against: object = 0) -> int:
    """What the story adds to a check, if it is the one that the referee called for."""
    call = _open_call(character, subject, against)
    return call.modifier if call else 0


def _open_call(character: Character, subject: str, against: object) -> Call | None:
    call = character.called
    is_open = call and call.result in ("", Verdict.TIE)
    return call if call and is_open and (call.subject, call.against) == (subject, against) else None
