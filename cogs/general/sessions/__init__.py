"""/session: recaps, and play by post."""
