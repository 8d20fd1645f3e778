"""`cardcomic review`, and the advice and review that `cardcomic play` offers."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from cardcomic import CardcomicError, Match, _files, koop
from cardcomic._words import Locale, Phrasebook, phrasebook
from cardcomic.cli._options import add_locale, chosen_seat
from cardcomic.cli._saves import opened
from cardcomic.core._terminal import safe

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from cardcomic.bots import Note

_MOST_NOTES: Final = 5
_MOST_ADVICE: Final = 3


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "show the costliest moves of a saved game of KÖ-ØP"
    parser = commands.add_parser("review", help=summary, description=f"S{summary[1:]}.")
    add = parser.add_argument
    add("file", type=Path, metavar="SAVE", help="a saved match")
    add("--seat", help="only the moves of this seat number or name")
    add("--all", action="store_true", help=f"every note, not the first {_MOST_NOTES}")
    add("--plot", type=Path, metavar="FILE", help="draw the expected score, as .png, .svg or .pdf")
    add("--force", action="store_true", help="let --plot replace a file")
    add_locale(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from cardcomic.bots._internal import every_note

    book, match = phrasebook(args.locale), opened(args.file).match
    if match.state.game != "koop":
        raise CardcomicError(book.say("coach.wrong_game"))
    seat = chosen_seat(args.seat, match.state.names)
    if seat is None and not match.state.is_over:
        raise CardcomicError(book.say("coach.unfinished"))
    if args.plot:
        from cardcomic.arena._internal import check_plot, image

        check_plot(args.plot)
        if args.plot.is_file() and not args.force:
            raise CardcomicError(f"{args.plot}: exists already. Add --force to replace it.")
    notes = tuple(every_note(match, seat))
    print(*_lines(notes, args.locale, None if args.all else _MOST_NOTES), sep="\n")
    if args.plot:
        figure = _figure(match, notes, book)
        _files.write(args.plot, image(figure, args.plot), overwrite=args.force)
    return 0


def report(match: Match[Any], seat: int | None, locale: Locale) -> Iterator[str]:
    """The lines of a review."""
    from cardcomic.bots._internal import every_note

    return _lines(tuple(every_note(match, seat)), locale, _MOST_NOTES)


def advice(view: koop.View, locale: Locale) -> Iterator[str]:
    """The lines that give a person the best moves now. They suppose no hint conventions."""
    from cardcomic import render
    from cardcomic.bots import Planner

    book, values = phrasebook(locale), Planner(conventions=False).values(view)
    yield book.say("coach.advice")
    for move in sorted(values, key=lambda move: -values[move])[:_MOST_ADVICE]:
        whole, tenths = f"{values[move]:z.1f}".split(".")
        value = book.say("coach.decimal", whole=whole, tenths=tenths)
        words = f"{move.token}: {render.label(view, move, locale=locale)}"
        yield render.paragraph(words, lead=f"{value:>6}  ")


def _lines(notes: "tuple[Note, ...]", locale: Locale, most: int | None) -> Iterator[str]:
    from cardcomic import render
    from cardcomic.bots._internal import costliest

    book, costly = phrasebook(locale), costliest(notes)
    if not notes:
        yield book.say("coach.no_moves")
        return
    yield book.say("coach.heading" if costly else "coach.faultless")
    for note in costly[:most]:
        name, words = note.view.names[note.player], render.describe(note, locale=locale)
        line = book.say("coach.line", name=name, number=note.at + 1, note=words)
        yield render.paragraph(line, lead="- ")
    if others := len(costly) - len(costly[:most]):
        yield book.count("coach.others", others)


def _figure(match: Match[Any], notes: "Sequence[Note]", book: Phrasebook) -> "Figure":
    """A line for each seat, since they know different things. A red bar is what a move cost."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4), dpi=130, layout="constrained")
    axes = figure.subplots()
    axes.set(xlabel=book.say("coach.plot.x"), ylabel=book.say("coach.plot.y"))
    drawn: list[Any] = []
    labels = []
    for seat, name in enumerate(match.state.names):
        if own := [note for note in notes if note.player == seat]:
            moves, expected = [note.at + 1 for note in own], [note.expected for note in own]
            drawn += axes.plot(moves, expected, marker=".", drawstyle="steps-post")
            labels.append(safe(name))
    if costly := [note for note in notes if note.cost]:
        moves, lows = [note.at + 1 for note in costly], [note.expected for note in costly]
        highs = [note.expected + note.cost for note in costly]
        drawn.append(axes.vlines(moves, lows, highs, color="tab:red", linewidth=3, zorder=3))
        labels.append(book.say("coach.plot.cost"))
    if result := match.state.result:
        drawn.append(axes.axhline(result.meatballs, color="grey", linestyle=":"))
        labels.append(book.say("coach.plot.score"))
    for round_number in {note.round for note in notes}:
        start = min([note.at + 1 for note in notes if note.round == round_number])
        axes.axvline(start, color="lightgrey", zorder=0)
        words = book.say("coach.round", round=round_number)
        axes.text(start, 1.01, words, transform=axes.get_xaxis_transform())
    if drawn:
        # Names are text, even with a $ or a leading _, so they are filled in afterwards.
        legend = figure.legend(drawn, ["?"] * len(drawn), loc="outside lower center", ncols=4)
        for text, words in zip(legend.get_texts(), labels, strict=True):
            text.set(text=words, parse_math=False)
    return figure
