"""The whole site, to and from one file. docs/formats.md describes it."""
