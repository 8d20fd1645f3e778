"""Read, check and write your own cards."""

from cardcomic.packs._load import load, load_couple, load_koop

__all__ = ["load", "load_couple", "load_koop"]
