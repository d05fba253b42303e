"""Features, the pretrained space, the score, targets and the anonymity index."""
