"""The practice table: the real bot and cogs, in a model of Discord. Needs the `demo` extra."""
