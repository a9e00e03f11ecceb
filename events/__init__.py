"""What can happen at the table: frozen records, and how they are written down. No logic."""
