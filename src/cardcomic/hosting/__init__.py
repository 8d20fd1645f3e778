"""A table that hosts itself: seats, bots, time-outs and proposals, with no input or output."""

from cardcomic.hosting._screen import Notice, Offer, Proposal, Screen
from cardcomic.hosting._table import Table

__all__ = ["Notice", "Offer", "Proposal", "Screen", "Table"]
