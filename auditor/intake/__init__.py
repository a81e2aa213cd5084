"""From files to stored verdicts: finding the logs, gathering them into games, and auditing each game."""
