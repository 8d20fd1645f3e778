"""Whether a loaded state or view is one that the rules can go on from."""
