"""Reads foes as books print them. The entry point is `reader.read_stat_blocks`."""
