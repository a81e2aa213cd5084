"""What the rules allow: who acts, for how much, and who is owed what. No input, no output, no judging."""
