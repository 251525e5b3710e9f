"""The screens around the games. Each page says what it shows and what its choices do."""
