"""Game nights, as pure rules: when they fall, what is due, and who sits where."""
