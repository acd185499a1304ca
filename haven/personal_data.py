"""Exports and deletes all the data that Haven holds for one user."""

from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db import transaction
from django.db.models import Model, Q

from characters.access import characters_of
from characters.models import Character
from characters.services.journal import Author, own_values
from characters.services.party import seating
from characters.services.transfer.exporting import export_character, export_file
from combat.services.games import bestiary_of
from combat.services.portraits import find_portraits
from combat.services.refereeing import remove_from_current_fight
from haven.accounts.models import User
from haven.adventures.models import Adventure, Draft, Found
from haven.adventures.services import editions, library, manuscripts, previews, publishing
from haven.downloads import file_name, numbered_files
from haven.evenings.services.exports import files_for
from rules.access import refereed_by, seats_of
from rules.models import Campaign, Secret
from rules.services.campaigns import lock_campaign
from rules.services.catalogue import TABLES
from rules.services.spreadsheets import write_csv
from rules.services.table_files import export_files

ACCOUNT_FIELDS = (
    "username",
    "first_name",
    "is_guest",
    "date_joined",
    "rolls_own_dice",
    "sees_odds",
)


def export_everything(user: User) -> bytes:
    """A zip file of the user's data. Each character, table and adventure in it can be imported."""
    file, seats = BytesIO(), seats_of(user).select_related("campaign")
    account = {name: getattr(user, name) for name in ACCOUNT_FIELDS}
    account["seats"] = [{"campaign": seat.campaign.name, **_values(seat)} for seat in seats]
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", _json(account))
        for character in characters_of(user):
            folder = "characters" if character.finished else "unfinished"
            name = file_name(f"{character.pk} {character}")
            export = export_file(character)
            archive.writestr(f"{folder}/{name}.json", export.text)
            if export.left_out:
                archive.writestr(
                    f"too large to import/{name}.json", _json(export_character(character))
                )
        for campaign in Campaign.objects.filter(
            Q(referee=user) | Q(pk__in=refereed_by(user)), is_trial=False
        ):
            _add_campaign(archive, campaign)
        _add_adventures(archive, user)
        for seat in seats:
            for name, content in files_for(seat):
                folder = file_name(f"{seat.campaign_id} {seat.campaign}")
                archive.writestr(f"stories/{folder}/{name}", content)
    return file.getvalue()


def _add_campaign(archive: ZipFile, campaign: Campaign) -> None:
    folder = "campaigns/" + file_name(f"{campaign.pk} {campaign.name or 'solo'}")
    fights = [
        {"title": fight.title, "outcome": fight.outcome, "started_at": fight.started_at}
        | {"events": [event for step in fight.steps.defer("before") for event in step.events]}
        for fight in campaign.fights.defer("state").order_by("pk")
    ]
    notes = list(map(_values, Secret.with_removed.filter(campaign=campaign)))
    whole = _values(campaign) | {"notes": notes, "fights": fights}
    archive.writestr(f"{folder}/campaign.json", _json(whole))
    if campaign.is_solo:
        return
    for foe in bestiary_of(campaign.game).FOE_MODEL.objects.filter(rulebook=campaign.rulebook):
        for portrait in find_portraits(campaign.rulebook_id, [foe.portrait]).values():
            archive.writestr(f"{folder}/portraits/{file_name(f'{foe.pk} {foe}')}.jpg", portrait)
    for table in TABLES:
        if table.game == campaign.game:
            parts = export_files(table, campaign.rulebook, write_csv)
            for name, part in numbered_files(table.slug, "csv", parts).items():
                archive.writestr(f"{folder}/{name}", part)


def _add_adventures(archive: ZipFile, user: User) -> None:
    """Add the user's adventures, and what they have found. A play is in its character's file."""
    for adventure in Adventure.objects.filter(library.written_by(user)):
        name = f"adventures/{file_name(f'{adventure.pk} {adventure}')}"
        if adventure.edition:
            data, extension = editions.as_file(adventure.edition)
            archive.writestr(f"{name}.{extension}", data)
        for draft in Draft.objects.filter(adventure=adventure):
            data, extension = manuscripts.as_file(draft)
            archive.writestr(f"{name}/draft.{extension}", data)
            for version in draft.versions.iterator(1):
                archive.writestr(
                    f"{name}/{version.written_at:%Y-%m-%d %H.%M} {version.pk}.md", version.text
                )
    found = Found.objects.filter(user=user).order_by("pk")
    if rows := list(found.values("edition", "section", "ending")):
        archive.writestr("adventures/found.json", _json(rows))


def _values(row: Model) -> dict[str, Any]:
    """A row's values without its invitation and live state, so that the file is safe to share."""
    left_out = ("announcement", "invitation", "version")
    return {name: value for name, value in own_values(row).items() if name not in left_out}


def _json(value: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


@transaction.atomic
def delete_everything(user: User) -> None:
    """Delete the user and their data.

    Nobody else loses a character. A campaign passes to a co-referee, or else is closed, and an
    adventure passes to a co-author.
    """
    for seat in seats_of(user).select_related("campaign").order_by("campaign"):
        campaign = seat.campaign
        lock_campaign(campaign)
        for character in campaign.characters.filter(owner=user, fighting=True):
            remove_from_current_fight(character)
        if campaign.referee_id != user.pk:
            continue
        referees = campaign.members.filter(is_referee=True, user__is_active=True)
        if heir := referees.exclude(user=user).first():
            campaign.referee = heir.user
            campaign.save(update_fields=["referee"])
        else:
            seating.close_campaign(campaign, Author(user))
    Character.objects.filter(owner=user).delete()
    Campaign.objects.filter(referee=user).delete()
    publishing.hand_over_adventures(user)
    previews.forget(user)
    user.delete()
    editions.remove_unused_editions()
