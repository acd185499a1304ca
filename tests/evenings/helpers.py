"""A table with a short refereed adventure, and a referee who taps its buttons."""

from django.core.files.uploadedfile import SimpleUploadedFile

from haven.evenings.services import adventures, scenes
from tests.adventures.helpers import add_adventure, zipped
from tests.group import Group
from tests.pages import select, text_of
from tests.pictures import red_over_blue, saved

NUMBERS = {
    "gamebook": "Skill 1, Life Points 9, Damage 1",
    "crusaders": "Hit Points 9, Melee 1D, Damage 1D+1",
}
TESTS = {"gamebook": "@test Skill -2", "crusaders": "@resist charm 12"}
BOOK = """# The Mill
game: {game}
play: refereed

PLOT: the miller did it.

## The yard {{#yard}}
![A wheel](wheel.jpg)

> The wheel is *still*. A [door](#loft) stands open.

PROSE for the referee. <!-- COMMENT to self -->

```person Odo
> A floury miller.
SECRET: he hid the sacks.
{numbers}
![](odo.jpg)
```

```handout The bill
HANDOUT: ten sacks, unpaid.
![](bill.jpg)
```

{test}
@if failed @condition Dusty
@gain ¥31
@note FLOUR
@fight Odo
@gain Brass key

- [Climb the ladder](#loft)

## SCENE: the loft {{#loft}}
> UNREAD: sacks to the rafters.

@travel 2 days
@offer Rope for ¥4
@lose ¥1
"""
SIZES = {"wheel.jpg": 300, "odo.jpg": 310, "bill.jpg": 320}


def book_file(game, text=BOOK):
    source = text.format(game=game, numbers=NUMBERS[game], test=TESTS[game])
    pictures = {name: saved(red_over_blue((size, 200))) for name, size in SIZES.items()}
    return zipped({"mill.md": source, **pictures})


def upload(game, text=BOOK):
    return SimpleUploadedFile("mill.zip", book_file(game, text))


class Table(Group):
    """The group, at the first scene."""

    def __init__(self, game, text=BOOK):
        super().__init__(game)
        user = self.referee.user
        edition = add_adventure(user, book_file(game, text)).edition
        self.adventure = adventures.add_adventure(self.campaign, user, edition)
        scenes.go_to(self.adventure, user, self.adventure.scene)

    def tap(self, words, button="", url=None, **fields):
        """Tap the button of the cue that has these words, with the ticks that the page has."""
        page = self.referee.get(url := url or self.url)
        cue = next(each for each in select(page, ".cue:has([name=cue])") if words in each.text())
        key = next(b for b in cue.css("[name=cue]") if button in b.text()).attrs["value"]
        who = [each.attrs["value"] for each in select(page, ".ticks [checked]")]
        form = self.referee.form(url, "cue") | {"cue": key, "who": who}
        return text_of(self.referee.post(url, form | fields))

    def go(self, name):
        return self.referee.do(self.url, "go", to=f"{self.adventure.pk}:{name}")

    def improvise(self, kind, line):
        return self.referee.do(self.url, "improvise", kind=kind, line=line)

    def seat_of(self, visitor):
        return self.campaign.members.get(user=visitor.user)

    @property
    def stash(self):
        return [str(each) for each in self.campaign.stash.all()]

    @property
    def log(self):
        return [str(each) for each in self.campaign.log.all()]
