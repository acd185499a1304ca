"""Reads an adventure's Markdown, as docs/adventures.md describes it. `parser` is the way in."""
