"""Catchaluk. Its gauges and wounds serve every game, and are features of their own."""
