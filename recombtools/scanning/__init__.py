"""Apply a model to intervals or along a genome, and write what it says."""
