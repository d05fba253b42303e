"""The attacker's own tools, for a writer to try: attribute, verify and cluster."""
