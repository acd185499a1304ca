"""Crusaders & Kings combat (C4, C21-C30, C33)."""
