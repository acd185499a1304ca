"""An adventure as the referee's booklet, and the handouts as pages to give out."""

from io import BytesIO

from msgspec.structs import replace

from haven.adventures.services.booklet_pdf import booklet_document, nodes_of
from haven.adventures.services.files import picture_url
from haven.evenings.models import CampaignAdventure
from haven.evenings.services.pictures import stored_picture
from haven.pdf import Document, Illustration
from rules.engine.adventures.book import Book
from rules.engine.adventures.printing.booklet import make_booklet
from rules.engine.adventures.printing.scenes import note_html
from rules.engine.adventures.printing.sections import as_xml
from rules.engine.errors import RuleError
from rules.models import Campaign


def scenes_document(own: CampaignAdventure) -> Document:
    edition = own.edition
    sections = {row.name: row.section for row in edition.sections.all()}
    book = Book(
        head=replace(edition.head, is_refereed=True),
        introduction=edition.introduction,
        sections={name: sections[name] for name, _ in own.scenes},
    )
    pictures = {picture_url(each.key): _drawn(bytes(each.data)) for each in edition.pictures.all()}
    return booklet_document(make_booklet(book, None), pictures)


def handouts_document(campaign: Campaign) -> Document:
    entries = []
    for handout in campaign.handouts.all():
        jpeg = stored_picture(campaign, handout.picture) if handout.picture else None
        html = ('<img src="own">' if jpeg else "") + note_html(handout.text)
        entries.append(
            (handout.name, nodes_of(as_xml(html), {"own": _drawn(jpeg)} if jpeg else {}))
        )
    if not entries:
        raise RuleError("There is no handout to print.")
    return {"kind": "handouts", "entries": entries}


def _drawn(jpeg: bytes) -> Illustration:
    # Imported here, so that workers that never need it save the memory.
    from PIL import Image

    return Illustration(jpeg, *Image.open(BytesIO(jpeg)).size)
