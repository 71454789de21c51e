"""The rules of Time's Up!."""
