"""The parts of one player's page."""
