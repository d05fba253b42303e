"""What identifies a writer besides style."""
