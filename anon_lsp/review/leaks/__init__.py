"""What identifies a writer outright, whatever their style."""
