"""PokerStars text hand histories."""
