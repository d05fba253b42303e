"""Everything that a file carries, however deep: each kind of container gives up its text and the files within it."""
