"""What edits are planned against: the pretrained space, the score, targets and the anonymity index."""
