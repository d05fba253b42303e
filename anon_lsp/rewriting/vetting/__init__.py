"""Accepts or refuses a change by what it does to the writer's words. No check knows what proposed it."""
