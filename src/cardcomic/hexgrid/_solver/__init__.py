"""Finding a build that stands."""
