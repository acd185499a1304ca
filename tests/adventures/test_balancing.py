"""An author's odds and map, an edition's difficulty, and the jobs that work them out."""

from itertools import combinations

import pytest
from django.core.cache import cache

from haven.adventures.services import maps, starters
from haven.adventures.services.tables import packaged_stock
from haven.jobs import Jobs
from haven.server.processes import UnfinishedError, run_apart
from rules.engine.adventures.odds.balance import Balance
from rules.engine.adventures.odds.survey import survey_book
from rules.engine.adventures.writing.layout import by_distance, untangled
from rules.engine.words import percent
from tests.adventures.authors import Writer
from tests.adventures.documents import numbered_book
from tests.adventures.helpers import FERRY, book_text, parsed
from tests.haven.endless import report_priority
from tests.pages import attributes_of, select, text_of

pytestmark = pytest.mark.django_db

HERO = "Skill 10, Life Points 13, Psi 11, Strength 10, Damage 4"
FORK = """# Fork
## 1
- [a](#won)
- [b](#pit)
- [c](#den)
- [d](#lost)
## Pit
@lose 99 Life Points
## Den
@fight Rat: Skill 1, Life Points 1, Damage 0
@end win
## Won
@end win
## Lost
@end lose
"""


@pytest.mark.usefixtures("jobs_at_once")
def test_the_page_gives_the_worked_odds():
    writer = Writer(FERRY)
    page = writer.get(f"{writer.url}odds/?who=typed&hero={HERO}")
    assert [each.text() for each in select(page, ".figure")] == ["57%", "72%"]
    assert select(page, "#best .route a")[0].text() == "Landing"
    assert "Dies or is beaten at Far bank" in text_of(page)
    assert not select(page, ".working")


@pytest.mark.usefixtures("jobs_at_once")
@pytest.mark.parametrize(
    ("text", "query", "cause"),
    [("# T\n## 1\nOver.", "", "@end win first"), (FERRY, "who=typed&hero=Life+9", "no Skill")],
)
def test_no_odds_names_the_cause(text, query, cause):
    writer = Writer(text)
    assert cause in writer.read(f"{writer.url}odds/?{query}")


def test_the_grid_of_every_hero_is_exact_where_the_whole_is():
    book = parsed(book_text("@if Skill >= 13 @go #last\n@end lose", "money: 0"))
    survey = survey_book(book, packaged_stock(), "", lambda so_far: None)
    # Three dice make 11, 12 and 13 in 27, 25 and 21 ways.
    wanted = [chance for chance in (0, 0, 21 / 73, 1) for _ in range(3)]
    assert [odds.win for odds in survey.grids["best"]] == pytest.approx(wanted)


@pytest.mark.usefixtures("jobs_at_once")
def test_the_page_shows_the_grid_of_every_hero():
    writer = Writer(book_text("@if Skill >= 13 @go #last\n@end lose", "money: 0"))
    page = writer.get(f"{writer.url}odds/?who=all")
    cells = [each.text() for each in select(page, "#best .heat tbody td")]
    assert cells == [share for share in ("0", "0", "29", "100") for _ in range(3)]


def test_a_simulated_grid_is_good_to_one_point(monkeypatch):
    monkeypatch.setattr(Balance, "_solve", lambda *arguments, **options: None)
    book, stages = parsed(book_text("@if Life Points > 17 @go #last\n@end lose", "money: 0")), []
    survey = survey_book(book, packaged_stock(), "", lambda so_far: stages.append(so_far.stage))
    # Two dice make 9 to 12 in 10 ways, and 12 in one.
    assert [odds.win for odds in survey.grids["blind"]] == pytest.approx([0, 0, 0.1] * 4, abs=0.015)
    assert max(odds.margin for odds in survey.grids["blind"]) <= 0.01
    assert stages[0] == "The blind reader"


@pytest.mark.usefixtures("jobs_at_once")
def test_the_library_shows_a_difficulty():
    writer = Writer(FORK)
    writer.act("publish/", "publish")
    (url,) = attributes_of(writer.get("/adventures/"), ".adventure [hx-get]", "hx-get")
    assert writer.read(url) == "Fair 50% win by chance alone"
    assert "Fair 50%" in writer.read("/adventures/")


@pytest.mark.parametrize(("name", "stated"), starters.BLIND_WINS.items())
def test_a_starters_stated_difficulty_is_its_own(name, stated):
    balance = Balance(starters.read_starter(name).book, packaged_stock(), "middling")
    assert balance.blind().win == pytest.approx(stated, abs=0.01)
    assert 0.25 <= stated <= 0.5


@pytest.mark.usefixtures("jobs_at_once")
def test_the_map_and_its_list_mark_each_section():
    writer = Writer(FORK)
    page = writer.get(f"{writer.url}map/")
    marks = [each.text().split(" · ") for each in select(page, ".map .marks")]
    assert [each[:-1] for each in marks] == [
        ["Start"],
        ["Problem"],
        ["Fight", "Win"],
        ["Win"],
        ["Loss"],
    ]
    assert [int(each[-1][:-1]) for each in marks] == pytest.approx([100, 25, 25, 25, 25], abs=3)
    assert attributes_of(page, ".map a", "href")[1] == f"{writer.url}edit/?section=pit"
    assert "From 1. #pit has no link and no @end." in select(page, "#as-list")[0].text()


@pytest.mark.usefixtures("no_jobs")
def test_a_large_map_is_drawn_plainly_while_it_waits(monkeypatch):
    monkeypatch.setattr(maps, "MOST_AT_ONCE", 0)
    writer = Writer(FORK)
    page = writer.get(f"{writer.url}map/")
    assert len(select(page, ".map a")) == 5
    assert writer.get(attributes_of(page, "[hx-get]", "hx-get")[0]).status_code == 204


@pytest.mark.parametrize("lay_out", [untangled, by_distance])
@pytest.mark.parametrize("seed", range(5))
def test_no_two_boxes_overlap(lay_out, seed):
    book = numbered_book(30, seed)
    links = [(number - 1, int(to) - 1) for number, (_, targets) in book.items() for to in targets]
    places = lay_out(34, 0, [*links, (30, 31)]).places
    assert len(places) == 34
    for (x, y), (other_x, other_y) in combinations(places, 2):
        assert abs(x - other_x) >= maps.WIDTH or abs(y - other_y) >= maps.HEIGHT


@pytest.mark.usefixtures("jobs_at_once")
def test_a_job_is_stopped_at_its_time():
    assert (
        Jobs(report_priority, int, at_once=1, seconds=1, reports=True).ask("a", tuple).is_cut_short
    )


@pytest.mark.usefixtures("jobs_at_once")
def test_a_job_has_low_priority_and_stops_when_nobody_wants_it(monkeypatch):
    monkeypatch.setattr("haven.jobs.WANTED_SECONDS", 0)
    jobs = Jobs(report_priority, int, at_once=1, seconds=600, reports=True)
    for name in "ab":
        assert jobs.ask(name, tuple)[:2] == (19, False)
        assert f"claim:report_priority:{name}" not in cache


def test_a_process_that_dies_before_it_has_read_its_work_is_noticed():
    # This module needs Django, which that process does not have.
    with pytest.raises(UnfinishedError):
        run_apart(maps.map_of, ("x" * 1_000_000,), 60)


def test_half_a_percent_is_not_shown_as_none():
    assert percent(10 / 2000) == "<1%"
