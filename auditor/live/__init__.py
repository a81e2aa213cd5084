"""The floor's rulings on a hand played live, from a few typed lines."""
