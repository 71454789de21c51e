"""The real bot on a simulated Discord, with no token and no network."""
