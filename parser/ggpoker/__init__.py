"""GGPoker text hand histories, a dialect of those of PokerStars."""
