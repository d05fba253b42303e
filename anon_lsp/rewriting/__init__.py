"""Sources propose, vetting judges, placing maps into the file, and the planner chooses."""
