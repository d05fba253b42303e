"""Word-processor files and PDF, as plain text and what they hide."""
