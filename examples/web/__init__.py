"""A web table for both games. Start it with `python -m examples.web`."""
