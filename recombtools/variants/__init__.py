"""What a change to the sequence does to predicted breaks."""
