"""The ways to print what `check` and `fix` found."""
