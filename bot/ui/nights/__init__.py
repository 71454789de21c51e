"""Game nights on Discord: the posts, the lobbies and the clockwork that runs them."""
