"""Rewriting rules, synonyms and the planner. Nothing here may know the analysts."""
