"""From a published checkpoint to a quantised graph. The build imports this, so it needs few libraries."""
