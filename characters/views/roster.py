"""The views that start a character and restore a deleted one."""

from secrets import SystemRandom
from uuid import uuid5

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from characters.access import characters_of
from characters.forms.roster import NewCharacterForm
from characters.services import roster
from characters.services.creation.surprise import surprise_character
from characters.services.journal import Author
from haven.accounts import limits, receipts
from haven.accounts.services import ensure_user
from rules.engine.errors import RuleError


@require_POST
@limits.COSTLY
def new(request: HttpRequest) -> HttpResponse:
    form = NewCharacterForm(request.POST)
    if not form.is_valid():
        raise BadRequest("There is no such game.")
    user, game, token = ensure_user(request), form.cleaned_data["game"], form.cleaned_data["token"]
    try:
        with transaction.atomic():
            if form.cleaned_data["surprise"]:
                # Both games' buttons send the same token, so derive one for each game.
                game_token = uuid5(token, game) if token else None
                character = surprise_character(user, game, SystemRandom(), game_token)
            else:
                draft = roster.find_untouched_draft(user, game)
                character = draft or roster.start_character(user, game)
            receipts.record(request, next_url=character.get_absolute_url())
    except RuleError as error:
        messages.error(request, str(error))
        return redirect("home")
    return redirect(character)


@require_POST
@receipts.once
def restore(request: HttpRequest, pk: int) -> HttpResponse:
    character = get_object_or_404(characters_of(request.user), pk=pk)
    roster.restore_character(character, Author(ensure_user(request)))
    messages.success(request, f"{character} is back.")
    return redirect(character)
