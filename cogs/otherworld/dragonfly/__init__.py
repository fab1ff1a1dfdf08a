"""The Otherworld’s own commands: /dragonfly and /mission."""
