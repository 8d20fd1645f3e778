"""Packs as printable pages."""
