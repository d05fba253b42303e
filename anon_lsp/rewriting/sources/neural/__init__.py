"""Whole sentences rewritten by a local language model. None is ever applied unseen."""
