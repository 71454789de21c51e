"""Slash commands and gateway events in, actions out."""
