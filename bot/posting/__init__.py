"""What is sent with nobody waiting for it: boards and the dice channel."""
