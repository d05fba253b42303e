"""The words shown to a writer, and the HTML page."""
