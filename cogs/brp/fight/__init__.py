"""Rules of Law for BRP: /gunfight."""
