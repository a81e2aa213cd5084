"""The questions that the tournament director answers between hands."""
