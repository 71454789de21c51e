"""A clock: its notation, its rules, and whether a board satisfies them."""
