"""Reads foes as books print them. `reader.read_stat_blocks` is the way in."""
