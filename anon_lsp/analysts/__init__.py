"""Independent attribution and verification methods: the second opinion."""
