"""Works out the chance of winning a fight.

What a round can do depends on who stands, not on how much Life they have. So each *situation* is
played once through the rules, for every outcome of the dice (`chain`). The resulting transitions
are reused for every Life total: summed exactly (`exact`, `best_play`) or sampled (`estimate`).
"""
