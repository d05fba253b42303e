"""What is kept about a writer, how it is learned, and its file."""
