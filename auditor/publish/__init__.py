"""What is shown to people: hands step by step, and the room's timeline."""
