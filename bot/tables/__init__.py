"""Running games: one move at a time, committed before it is announced."""
