"""Campaigns, journal entries and audiences, as plain values."""
