"""The command line: thin views of an analysis."""
