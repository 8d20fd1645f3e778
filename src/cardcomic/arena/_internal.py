"""What the command and the benchmarks need of `arena` besides its public names."""

from cardcomic.arena._display import check_plot, image
from cardcomic.arena._figures import estimate
from cardcomic.arena._game import ceiling
from cardcomic.arena._workers import stopping_on_signals

__all__ = ["ceiling", "check_plot", "estimate", "image", "stopping_on_signals"]
