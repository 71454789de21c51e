"""A server's decks, and what the deck reader has to say."""
