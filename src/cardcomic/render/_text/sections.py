"""What a table in text says, and in which order. Its layout decides how each part looks."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final

from cardcomic import couple, koop
from cardcomic._words import Phrasebook
from cardcomic.core._tokens import card_word
from cardcomic.koop._internal import need_words
from cardcomic.render import _couple_words, _koop_words
from cardcomic.render._subject import Furniture, danger, half_shape
from cardcomic.render._text.layouts import Brevity, Layout, heading, wrapped

_WARNINGS: Final = ("dooms_build", "risks_argument", "ends_game")
# So that a token fits on a line.
_MOST_JOINED: Final = 48


def couple_table(layout: Layout, view: couple.View) -> Iterator[list[str]]:
    book, past = layout.book, layout.brevity < Brevity.NO_PAST
    title = _title(book, _couple_words.TITLE, _couple_words.progress(book, view), view.player)
    seats = _couple_words.seats(view) if past else view.present
    yield layout.title(title) + layout.seats([_player(book, view, seat) for seat in seats])
    if last := view.last_round:
        comic = layout.comic(last.panels) if past or not view.question else []
        yield layout.lines(_couple_words.credit(book, last)) + comic
    if view.question:
        yield layout.comic_so_far(_couple_words.strip(view))
    redrawing = _couple_words.is_redrawing(view)
    if redrawing:
        tokens = {card.id: card_word(card.id) for card in view.hand}
    else:
        tokens = {card: move.token for card, move in _couple_words.card_moves(view).items()}
    yield _cards(layout, _couple_words.choices_key(view), view, view.choices, tokens)
    playable = any(card.id in tokens for card in view.hand)
    if not view.result and (playable or layout.brevity < Brevity.ESSENTIALS):
        yield _cards(layout, "caption.your_hand", view, view.hand, tokens)
    instructions = [_couple_words.prompt(book, view)]
    if redrawing:
        instructions.append(book.say("text.couple.redraw", token=couple.Redraw(view.seat).token))
    if view.may_write:
        instructions.append(book.say("text.couple.write", form="write CARD TEXT"))
    yield layout.lines(*instructions)


def _title(book: Phrasebook, game: str, progress: str, player: int | None) -> str:
    if player is None:
        return f"{game} · {progress} · {book.say('caption.spectator')}"
    return f"{game} · {progress} · {book.say('caption.viewer', player=book.name(player))}"


def _player(book: Phrasebook, view: couple.View, seat: int) -> str:
    """A name, with its score and what it is doing."""
    words = book.name(seat)
    if not view.cooperative:
        words = book.say("text.couple.score", player=words, score=view.scores[seat])
    role = _couple_words.role(view, seat)
    status = role and book.say(f"couple.status.{role}")
    return book.say("text.couple.status", seat=words, status=status) if status else words


def _cards(
    layout: Layout,
    key: str,
    view: couple.View,
    cards: Iterable[couple.Card],
    tokens: dict[str, str],
) -> list[str]:
    book, listed, own = layout.book, [], _couple_words.own_cards(layout.book, view)
    for number, card in enumerate(cards, 1):
        token = f"[{number}] {tokens[card.id]}" if card.id in tokens else own.get(card.id, "")
        listed.append((token, _couple_words.caption(book, card)))
    return layout.lines(heading(book, book.say(key))) + layout.cards(listed) if listed else []


def koop_table(layout: Layout, view: koop.View, selected: int | None) -> Iterator[list[str]]:
    book, past = layout.book, layout.brevity < Brevity.NO_PAST
    title = _title(book, _koop_words.TITLE, _koop_words.progress(book, view), view.player)
    history = _koop_words.history(book, view) if past or view.builder is None else ()
    flavor = view.hardship.text if past else ""
    hardship = _koop_words.hardship(book, "text.koop.hardship", view.hardship, flavor)
    yield layout.title(title) + layout.typed(hardship) + layout.lines(*history)
    yield layout.dials(view) + layout.lines(*_supply(book, view))
    if name := view.name:
        if _koop_words.scores(view):
            worth = book.count("meatballs", _koop_words.worth(view.pages))
            name = book.say("text.koop.furniture", name=name, meatballs=worth)
        yield layout.lines(name) + layout.furniture(Furniture.of(view, book), view)
    yield layout.together(_choices(layout, view))
    if view.builder is not None:
        yield layout.together(_step(layout, view, selected))
    if result := view.result:
        needs = _koop_words.revealed_needs(book, view, result)
        yield [row for need in needs for row in layout.typed(need)]
        yield [layout.score(part, meatballs) for part, meatballs in _koop_words.score(book, result)]
        yield layout.lines(_koop_words.task(book, view))
    else:
        yield layout.lines(_koop_words.prompt(book, view)) + _moves(layout, view)


def _supply(book: Phrasebook, view: koop.View) -> Iterator[str]:
    if view.need and not view.result:
        yield book.say("text.koop.shared_dials")
    yield book.say("text.koop.supply", keys=view.keys, bags=view.bags)
    if view.meatballs and not view.result:
        yield book.say("text.koop.earned", meatballs=view.meatballs)


def _choices(layout: Layout, view: koop.View) -> Iterator[list[str]]:
    """The Needs or pages on offer, the page that was kept, or the two ways to join the pages."""
    book = layout.book
    cards: tuple[koop.Need | koop.Page, ...] = view.choices
    for number, card in enumerate(cards, 1):
        if isinstance(card, koop.Need):
            lead = f"[{number}] {koop.KeepNeed(view.seat, card.id).token}: "
            yield layout.choice(lead, need_words(view.hardship.needed(card), book))
        else:
            lead = f"[{number}] {koop.KeepPage(view.seat, card.id).token}: "
            yield layout.choice(lead, _koop_words.pages(book, [card]), half_shape(card.cells))
    if (kept := view.kept_page) and not view.pages:
        words = book.say("text.koop.kept", page=_koop_words.pages(book, [kept]))
        yield layout.choice("", words, half_shape(kept.cells))
    if view.phase is koop.Phase.ARRANGE:
        worth = book.count("meatballs", _koop_words.worth(view.pages))
        for left, (name, shape) in enumerate(_koop_words.arrangements(view)):
            words = book.say("text.koop.joined", name=name, meatballs=worth, player=book.name(left))
            yield layout.choice(f"{koop.ChooseLeft(view.to_move[0], left).token}: ", words, shape)


def _step(layout: Layout, view: koop.View, selected: int | None) -> Iterator[list[str]]:
    """The hand, the selected card's turns, and the hints."""
    book, past = layout.book, layout.brevity < Brevity.NO_PAST
    yield layout.lines(heading(book, _koop_words.hand_title(book, view))) + layout.hand(view)
    for card in view.hand:
        if card and card.slot == selected and layout.brevity < Brevity.CELLS_ONLY:
            title = book.say("text.koop.rotations", slot=card.slot)
            yield layout.lines(title) + layout.turns(card.tile)
    hints = [hint for hint in view.hints if past or hint.step == view.step]
    yield layout.lines(*[_koop_words.hint_caption(book, hint) for hint in hints])


def _moves(layout: Layout, view: koop.View) -> list[str]:
    """The seat's moves as indented tokens, with the ruinous ones under headings of their own."""
    book, moves, notes = layout.book, view.legal_actions(), []
    tokens: dict[str, list[str]] = {warning: [] for warning in ("", *_WARNINGS)}
    for move in moves:
        warning = danger(view, move) or ""
        if warning and isinstance(move, koop.Place) and layout.brevity >= Brevity.NO_PAST:
            notes = [book.say("text.moves.other_placements")]
        else:
            tokens[warning].append(move.token)
    if places := _koop_words.moves(view, koop.Place):
        notes.append(book.say("text.koop.place", token=places[0].token.split()[0]))
    if book.catalogue and any(hasattr(move, "language") for move in moves):
        words = [f"`{word}` = {_koop_words.language_name(book, word)}" for word in koop.Language]
        notes.append(book.say("text.moves.languages", words=book.series(words)))
    rows = []
    for warning, some in tokens.items():
        if some:
            rows += layout.lines(book.say(f"text.moves.{warning}" if warning else "text.moves"))
            rows += _rows(_joined(some) if layout.brevity >= Brevity.JOINED_MOVES else some)
    if any("|" in row for row in rows):
        notes.append(book.say("text.moves.either"))
    return rows + layout.lines(*notes)


def _joined(tokens: list[str]) -> list[str]:
    """`place 0 1,0 2` and `place 0 1,0 5` become `place 0 1,0 2|5`, and so on for each word."""
    moves = [token.split() for token in tokens]
    for place in 3, 2, 1:
        choices: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for words in moves:
            choices[(*words[:place], *words[place + 1 :])] += words[place : place + 1]
        moves = [
            [*rest[:place], some.replace(" ", "|"), *rest[place:]] if some else [*rest]
            for rest, found in choices.items()
            for some in textwrap.wrap(" ".join(found), _MOST_JOINED, break_on_hyphens=False) or [""]
        ]
    return [" ".join(words) for words in moves]


def _rows(tokens: Iterable[str]) -> list[str]:
    """A paragraph for each kind of move. No-break spaces keep each token on one line."""
    kinds: defaultdict[str, list[str]] = defaultdict(list)
    for token in tokens:
        kinds[token.split()[0]].append(token.replace(" ", "\xa0"))
    rows = [row for some in kinds.values() for row in wrapped(["; ".join(some)], "  ")]
    return [row.replace("\xa0", " ") for row in rows]
