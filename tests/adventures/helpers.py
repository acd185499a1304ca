"""Adventures made from text, and a reader who plays one through its page."""

from io import BytesIO
from pathlib import Path
from textwrap import dedent
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from characters.models import Character
from haven.adventures.models import Adventure
from haven.adventures.services import files, library
from haven.adventures.services.tables import packaged_tables, site_tables
from rules.engine.adventures.parsing.parser import read_book
from tests.characters.helpers import fresh, pack
from tests.factories import CrusaderFactory, HeroFactory
from tests.pages import Visitor, field_value, hidden_fields, select, text_of

FERRY = Path(__file__).with_name("ferry.md").read_text("utf-8")
LAST = "\n\n## Last\nThe last section.\n\n@end win\n"


def book_text(section, header=""):
    """A book whose first section has this text, and whose other one is `#last`."""
    return f"# Trial\n{header}\n\n## 1\n{dedent(section)}{LAST}"


def parsed(text):
    return read_book(dedent(text), packaged_tables)


def add_adventure(owner, text):
    data = text if isinstance(text, bytes) else dedent(text).encode()
    return library.add_adventure(owner, files.read_upload(data, site_tables))


def zipped(contents, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return file.getvalue()


def as_upload(data, name="book.md"):
    return SimpleUploadedFile(name, data if isinstance(data, bytes) else data.encode())


def send_file(visitor, data, url="/adventures/add/"):
    """Upload a file, and agree to its preview if there is one."""
    page = visitor.post(url, file=as_upload(data))
    if page.status_code != 200:
        return page
    return visitor.post(url, preview=field_value(page, "preview"))


def hero_with(money=0, **traits):
    """The hero of the worked examples, unless `traits` say otherwise."""
    usual = {"life": 13, "psi": 11, "strength": 10, "skill": 10, "gear": ["Sword"]}
    return _with_money(HeroFactory(**usual | traits), money)


def crusader_with(money=0, **traits):
    return _with_money(CrusaderFactory(**traits), money)


def _with_money(character, money):
    Character.objects.filter(pk=character.pk).update(money=money)
    return fresh(character)


class Reader(Visitor):
    """Sets a character out on an adventure, which is a text or a row of the library."""

    def __init__(self, adventure, character=None):
        self._character = character or hero_with()
        super().__init__(Client(), self._character.owner)
        is_stored = isinstance(adventure, Adventure)
        self.adventure = adventure if is_stored else add_adventure(self.user, adventure)
        self.url = f"{self._character.get_absolute_url()}adventure/"
        self.page = self.post(f"{self.adventure.get_absolute_url()}start/", hero=self._character.pk)

    @classmethod
    def of_section(cls, section, character=None):
        game = character.campaign.game if character else "gamebook"
        return cls(book_text(section, f"game: {game}"), character)

    @property
    def character(self):
        return fresh(self._character)

    @property
    def hero(self):
        return self.character.hero

    @property
    def pack(self):
        return dict(pack(self._character))

    @property
    def codewords(self):
        return self._character.plays.get().memory.codewords

    @property
    def text(self):
        return text_of(self.page)

    @property
    def heading(self):
        return select(self.page, "article h1")[0].text()

    @property
    def prose(self):
        paragraphs = select(self.page, "form.prose > p:not(.report)")
        return [" ".join(each.text().split()) for each in paragraphs]

    @property
    def reports(self):
        return [each.text() for each in select(self.page, ".report > :last-child")]

    @property
    def choices(self):
        """The words of each choice that is shown, with why it is shut."""
        found = {}
        for button in select(self.page, "button.choice"):
            reason = button.css_first("small")
            shut = reason.text() if reason else ""
            assert bool(shut) == ("disabled" in button.attrs)
            found[" ".join(button.text().removesuffix(shut).split())] = shut
        return found

    @property
    def ending(self):
        return next((each.attrs["class"].split()[1] for each in select(self.page, "#ending")), None)

    def reload(self):
        self.page = self.get(self.url)
        return self

    def step_form(self, words):
        """The fields that the choice, offer or suggestion with these words would send."""
        buttons = select(self.page, 'button[name="step"]')
        button = next(each for each in buttons if words in " ".join(each.text().split()))
        return hidden_fields(self.page, "step") | {"step": button.attrs["value"]}

    def choose(self, *several):
        for words in several:
            self.page = self.post(self.url, self.step_form(words))
        return self

    def tap(self, action, **fields):
        form = hidden_fields(self.page, action)
        assert "csrfmiddlewaretoken" in form, f"The page does not offer “{action}”."
        self.page = self.post(self.url, form | fields)
        return self

    def in_fight(self, action, **fields):
        """Send a form of the fight's page, which is the one that is open."""
        self.page = self.post(
            self.page.request["PATH_INFO"], hidden_fields(self.page, action) | fields
        )
        return self

    def fight_it_out(self):
        """Play the fight that is open to its end, and hand it back."""
        while not select(self.page, "#moment"):
            self.in_fight("run", until=0)
        return self.tap("read_on")
