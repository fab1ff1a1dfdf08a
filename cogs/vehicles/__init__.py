"""Drokk City: /vehicle."""
