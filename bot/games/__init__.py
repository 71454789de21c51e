"""The games' rules, free of Discord, storage and system time."""
