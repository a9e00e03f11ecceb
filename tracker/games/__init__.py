"""The games. Each is a folder: a `ruleset.toml`, and code only for the rules that are its own."""

FOLDERS = {"s33": "systeme33", "catchaluk": "catchaluk", "midjatt": "midjatt"}  # by `--system`
DEFAULT_GAME = next(iter(FOLDERS))  # the first

# Each ruleset that comes with Veillée, by its name.
RULESETS = {name: f"{folder}/ruleset.toml" for name, folder in FOLDERS.items()}
RULESETS |= {"survival": "survival.toml"}
RULESETS |= {name: f"examples/{name}.toml" for name in ("d20-under", "d20-plus")}
