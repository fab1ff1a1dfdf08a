"""Drokk City: /judge, which is ours and optional."""
