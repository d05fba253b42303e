"""The language server: a thin view of a Report, and the only layer that knows the protocol."""
