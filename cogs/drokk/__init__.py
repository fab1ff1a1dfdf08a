"""Drokk City: what the shared commands need from it, and its checks."""
