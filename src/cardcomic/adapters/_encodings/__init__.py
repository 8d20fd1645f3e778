"""Views and actions as numbers."""
