"""Numbers that describe a sequence, all on one counting core."""
