"""From a view back to a state."""
