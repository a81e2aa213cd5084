"""Checks of the results that a site or the organiser states: summaries, ledgers and sheets."""
