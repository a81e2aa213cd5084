"""The director's procedures between hands: blinds, seats, chips and penalties, under a house's rules."""
