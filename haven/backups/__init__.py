"""Backs the whole site up to one file, and restores it. docs/formats.md describes the file."""
