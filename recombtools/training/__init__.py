"""Fit models. Predicting needs nothing from here."""
