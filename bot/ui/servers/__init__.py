"""What a server keeps between games: its settings and statistics, until it leaves."""
