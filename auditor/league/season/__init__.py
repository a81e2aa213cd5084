"""A season: standings, balances and qualification."""
