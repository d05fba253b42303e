"""What is counted in a text."""
