"""Turns an adventure into a booklet that can be played with a pencil."""
