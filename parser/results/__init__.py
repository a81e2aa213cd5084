"""Files that claim a result and hold no hands: tournament summaries, ledgers and results sheets."""
