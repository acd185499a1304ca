"""Starting fights through the pages."""

from combat.models import CrusadersFoe, Fight, GamebookEncounter, GamebookFoe


def arena_url(character):
    return f"/characters/{character.pk}/fight/"


def latest_fight():
    return Fight.objects.latest("pk")


def lives():
    return [fighter.life for fighter in latest_fight().state.fighters]


def start_bestiary_fight(player, character, name, count="", **more):
    foe = (GamebookFoe if character.campaign.is_gamebook else CrusadersFoe).objects.get(name=name)
    player.do(arena_url(character), "bestiary", {f"count{foe.pk}": count}, foe=foe.pk, **more)
    return latest_fight().get_absolute_url()


def start_prepared_fight(player, character, name):
    encounter = GamebookEncounter.objects.get(name=name)
    player.do(arena_url(character), "encounter", chosen=encounter.pk)
    return latest_fight().get_absolute_url()
