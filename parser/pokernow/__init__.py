"""PokerNow CSV logs."""
