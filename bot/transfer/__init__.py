"""Files that go in and out: spreadsheets, and versioned JSON. Nothing that comes in is trusted."""
