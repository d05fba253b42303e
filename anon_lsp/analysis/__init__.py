"""Text, syntax and profile in; a Report out. No I/O."""
