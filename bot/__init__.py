"""Gamenight: party games for Discord."""
