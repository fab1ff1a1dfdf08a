"""Drokk City: /psi."""
