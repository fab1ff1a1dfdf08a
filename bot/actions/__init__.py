"""The one path: what a command may see and do, prompts, commit and undo. It knows nothing of Discord."""
