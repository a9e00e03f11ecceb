"""Random tables: drawn by hand, or each day on the road."""
