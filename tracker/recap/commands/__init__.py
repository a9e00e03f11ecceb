"""The recap's own commands at the prompt."""
