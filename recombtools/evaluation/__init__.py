"""Measure how good a method or a model is, on data that it has not seen."""
