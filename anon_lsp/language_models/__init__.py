"""Neural models that run on this machine: the fluency judge, the generator and the entailment scorer."""
