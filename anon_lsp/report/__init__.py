"""The HTML page, and the wording that every view of a Report shares."""
