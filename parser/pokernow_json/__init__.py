"""PokerNow's JSON export."""
