"""What players send, and what the organiser makes of it."""
