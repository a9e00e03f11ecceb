"""The games. Each is a folder: a `ruleset.toml`, and code only for the rules that are its own."""

FOLDERS = {"s33": "systeme33", "catchaluk": "catchaluk", "midjatt": "midjatt"}  # by `--system`
DEFAULT_GAME = next(iter(FOLDERS))
