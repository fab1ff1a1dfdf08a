"""Law & Order & The Otherworld, by Steve Johnson."""
