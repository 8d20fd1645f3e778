"""Many games, measured: the same deals for every entrant, with confidence intervals.

`run` needs the `arena` extra. Only it makes a `Report`, `Record`, `Failure` or `Estimate`: their
constructors are private, and may change in any release.
"""

from cardcomic.arena._entrants import Entry
from cardcomic.arena._figures import Estimate, Failure, Record
from cardcomic.arena._report import Report
from cardcomic.arena._run import run

__all__ = ["Entry", "Estimate", "Failure", "Record", "Report", "run"]
