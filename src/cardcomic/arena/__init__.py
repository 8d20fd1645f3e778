"""Many games, measured: the same deals for every entrant, with confidence intervals.

`run` needs the `arena` extra.
"""

from cardcomic.arena._records import Failure, Record
from cardcomic.arena._report import Report
from cardcomic.arena._run import run
from cardcomic.arena._statistics import Estimate

__all__ = ["Estimate", "Failure", "Record", "Report", "run"]
