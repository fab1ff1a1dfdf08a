"""Drokk City: /combat."""
