"""Système 33, by Maxime "Moustakick" Oçafrain, under the ORC License."""
