"""The rules of Take Time."""
