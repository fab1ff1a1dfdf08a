"""The Otherworld: what the shared commands need from it, and what its own commands share."""
