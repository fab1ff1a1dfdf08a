"""Rules of Law for BRP: what the shared commands need from it, and its checks."""
