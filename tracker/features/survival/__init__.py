"""Gauges, as the ruleset gives them: meals, supplies, and what a roll pays for them."""
