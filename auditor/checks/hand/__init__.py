"""Checks of one hand, by family."""
