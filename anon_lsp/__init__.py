"""Shows how much a writer's style gives them away, and helps them change it."""
