"""Trained models: what they know of themselves, and how they score."""
