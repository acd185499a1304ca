"""The forms of the wizard's steps."""
