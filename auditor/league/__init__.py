"""What a league makes of its audited nights."""
