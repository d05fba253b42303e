"""What proposes changes. A source sees parsed sentences, never markup or a profile."""
