"""The views that export a character to a file, import one, and serve a portrait."""

from http import HTTPStatus
from uuid import uuid4

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters.access import visible_character
from characters.forms.transfer import ImportForm
from characters.models import Character
from characters.pages.decorators import with_finished_character
from characters.pages.rendering import render_page
from characters.services.portraits import portrait_of
from characters.services.transfer import exporting, importing
from haven.accounts import limits, receipts
from haven.accounts.services import ensure_user
from haven.downloads import download, picture
from rules.engine.text import decode
from rules.engine.words import listed, shortened


@require_safe
@with_finished_character
@limits.COSTLY
def export_character(request: HttpRequest, character: Character) -> HttpResponse:
    export = exporting.export_file(character)
    if export.left_out:
        messages.warning(request, f"{export.left_out} They are all still here.")
    return download(export.text, character.name, "json")


def import_character(request: HttpRequest) -> HttpResponse:
    posted = request.method == "POST"
    if posted:
        form = ImportForm(request.POST, request.FILES)
    else:
        form = ImportForm(initial={"token": uuid4()})
    if form.is_valid():
        limits.COSTLY.spend(request)
        data = form.cleaned_data["file"].read(exporting.MAX_BYTES + 1)
        try:
            character = importing.import_character(
                ensure_user(request), data, form.cleaned_data["token"]
            )
        except importing.CharacterFileError as error:
            form.add_error("file", str(error))
        else:
            receipts.record(request, f"Imported {character}.", character.get_absolute_url())
            messages.success(request, f"Imported {character}.")
            for note in decode(data).notes:
                messages.warning(request, note)
            if custom := importing.custom_items(character):
                names = shortened(listed(custom), 300)
                messages.warning(
                    request, f"Not in Haven's tables, so kept as custom items: {names}."
                )
            return redirect(character)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if posted else HTTPStatus.OK
    return render_page(request, "characters/import.html", {"form": form}, status)


@require_safe
def portrait(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    character = visible_character(request, pk)
    data = portrait_of(character) if key == character.portrait else None
    if data is None:
        raise Http404
    return picture(data)
