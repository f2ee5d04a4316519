"""Pictures of spots and of evaluations, and the HTML report."""
