"""Turns a Twine story into an adventure's text, and back."""
