"""People's decisions: making them, exchanging them as files, and adopting what a shop already has."""
