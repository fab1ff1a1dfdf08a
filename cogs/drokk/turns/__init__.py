"""Drokk City: what the controls of a turn run."""
