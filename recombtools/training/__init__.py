"""Fit models. Only this package and evaluation import scikit-learn or PyTorch."""
