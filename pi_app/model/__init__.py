"""What a game is made of. Nothing here knows the box."""
