"""From the analysts' evidence to one calibrated risk."""
