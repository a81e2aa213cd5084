"""Replays poker hands against the rules."""
