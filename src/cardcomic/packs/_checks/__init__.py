"""Checking that a pack plays well."""
