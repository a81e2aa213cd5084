"""Which hands make up a game, whatever files they came in."""
