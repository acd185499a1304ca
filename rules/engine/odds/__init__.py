"""The chance of winning a fight.

What a round can do depends on who stands, not on how much Life they have. So each *situation* is
played once through the rules, down every way that the dice can fall (`chain`), and those ways are
reused for every Life total: summed exactly (`exact`, `best_play`) or sampled (`estimate`).
"""
