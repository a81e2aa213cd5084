"""Winamax's hand histories."""
