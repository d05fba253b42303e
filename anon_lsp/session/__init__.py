"""What both front ends share: the profile in use, the open drafts, and whether a draft passes."""
