"""Rules of Law for BRP: /project, in any game’s campaign."""
