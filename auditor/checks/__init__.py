"""What the log claims, set against what the engine allows: in one hand, from hand to hand, and over a game."""
