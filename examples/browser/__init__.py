"""The web table with no server. Build and try it with `python -m examples.browser`."""
