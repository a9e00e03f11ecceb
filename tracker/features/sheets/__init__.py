"""The GM writing on a sheet: traits, gauges and other numbers."""
