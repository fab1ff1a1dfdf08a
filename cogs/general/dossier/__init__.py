"""/dossier: people, places, clues and handouts."""
