"""The pages' own commands at the prompt."""
