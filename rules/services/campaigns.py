from haven.accounts.models import User
from rules.engine.options import Options
from rules.models import Campaign, Rulebook


def start_solo_campaign(player: User, game: str) -> Campaign:
    rulebook = Rulebook.starter(game)
    return Campaign.objects.create(referee=player, game=game, rulebook=rulebook, options=Options())
