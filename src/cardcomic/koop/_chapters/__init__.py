"""The rules: `flow` has every transition, and each chapter of the rulebook has a file."""
