"""A writer's files, mail and documents, reduced to their own words."""
