"""The Effort: rolling a whole pool again, and the consequence that the GM then owes."""
