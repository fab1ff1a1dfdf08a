"""The limits that docs/formats.md states. Each is checked before any work is done."""

EXPRESSION = 200
DICE = 1_000
SIDES = 1_000_000
REPEATS = 20
NAME = 80
NOTE = 2_000
STAT_LINE = 4_000
ACTORS = 500
SHEETS = 100
MACROS = 100
LIBRARY = 2_000
UPLOAD = 8 * 2**20
TIMERS_A_JUMP = 10_000
SECONDS = 100 * 365 * 86_400
