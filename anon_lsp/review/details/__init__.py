"""What a draft says about its writer."""
