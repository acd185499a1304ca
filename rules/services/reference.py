"""The handbook for one campaign: its house rules, a search, and the printed reference."""

from dataclasses import asdict, dataclass

from haven.pdf import Document
from rules.engine.names import matches_search
from rules.engine.options import Criticals, Options
from rules.engine.terms import Game
from rules.models import Campaign, Rulebook
from rules.services.charts import Chart, chart
from rules.services.handbook import Chapter, Section, handbook

PRINTED_CHARTS = {
    Game.CRUSADERS: ("faith-levels", "weapons", "armour", "supplies", "gifts"),
    Game.GAMEBOOK: ("results", "gear"),
}
CRITICALS = {
    Criticals.AUTOMATIC: "Criticals take effect by themselves.",
    Criticals.FLAGGED: "Criticals are flagged, and the referee rules on them.",
    Criticals.OFF: "There are no criticals.",
}


@dataclass(frozen=True)
class Passage:
    chapter: Chapter
    section: Section
    charts: list[Chart]


def starter_campaign(game: Game) -> Campaign:
    """An unsaved campaign with no era, which has the rules before any referee changes them."""
    return Campaign(game=game.value, rulebook=Rulebook.starter(game), options=Options())


def house_rules(campaign: Campaign) -> list[str]:
    """A sentence for the campaign's setting of each house rule."""
    options = campaign.options
    money = f"A new character has ¥{campaign.starting_money}."
    if campaign.is_gamebook:
        return [
            money,
            f"Fights use {campaign.get_combat_system_display()} combat by default.",
            "Gear helps with Skill checks too."
            if options.gear_on_skill_checks
            else "Gear's Skill counts in fights only.",
            "A hit always does at least 1."
            if options.hits_always_hurt
            else "Armour can stop a hit outright.",
        ]
    return [
        money,
        CRITICALS[options.criticals],
        f"Initiative is rolled once a {'round' if options.initiative_each_round else 'fight'}.",
        f"Armour Class {'counts' if options.armour_with_parry else 'does not count'} with a parry.",
        f"At 0 Hit Points a fighter is {'dead' if options.defeat_is_death else 'defeated'}.",
        *(["A foe at a third of its Hit Points may yield."] if options.morale else []),
    ]


def passages(campaign: Campaign, chapter: Chapter) -> list[Passage]:
    return [
        Passage(chapter, section, [chart(campaign, name) for name in section.charts])
        for section in chapter.sections
    ]


def search(campaign: Campaign, query: str) -> list[Passage]:
    """The sections and chart rows that contain every word of the query.

    Title matches come first.
    """

    def holds(*texts: str) -> bool:
        return matches_search(" ".join(texts), query)

    found = []
    for chapter in handbook(Game(campaign.game)).chapters:
        for passage in passages(campaign, chapter):
            section = passage.section
            charts = [
                Chart(each.title, each.head, rows)
                for each in passage.charts
                if (rows := [row for row in each.rows if holds(each.title, *(c.text for c in row))])
            ]
            if charts or holds(section.title, *section.rules, *(text for _, text in section.text)):
                found.append(Passage(chapter, section, charts))
    return sorted(found, key=lambda passage: not holds(passage.section.title))


def printed_reference(campaign: Campaign) -> Document:
    game = Game(campaign.game)
    book = handbook(game)
    return {
        "kind": "reference",
        "name": campaign.name or game.label,
        "aside": " · ".join(filter(None, [game.label, campaign.get_era_display()])),
        "footer": "The rules in brief",
        "credit": book.credit,
        "house_rules": house_rules(campaign),
        "briefs": [
            (section.title, section.brief) for _, section in book.sections() if section.brief
        ],
        "charts": [asdict(chart(campaign, name)) for name in PRINTED_CHARTS[game]],
    }
