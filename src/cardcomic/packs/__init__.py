"""Read, check and write your own cards."""

from cardcomic.packs._check import Report, check
from cardcomic.packs._load import load, load_couple, load_koop
from cardcomic.packs._native import json_schema, save, template

__all__ = ["Report", "check", "json_schema", "load", "load_couple", "load_koop", "save", "template"]
