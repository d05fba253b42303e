"""The published attribution and verification methods, behind one interface."""
