"""Reading what a BRP or Call of Cthulhu GM already has."""
