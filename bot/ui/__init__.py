"""Discord, in and out: the command tree, clicks, replies and drawing."""
