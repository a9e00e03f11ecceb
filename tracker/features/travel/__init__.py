"""Letting time pass: waiting, sleeping, travelling and downtime."""
