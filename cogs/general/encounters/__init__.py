"""/encounter: groups of NPCs, prepared ahead."""
