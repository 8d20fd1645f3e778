"""The rules, in the rulebook's order: setup, gameplay, between rounds, endings; then seating."""
