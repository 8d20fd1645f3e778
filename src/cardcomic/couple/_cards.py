"""Components: the cards, and packs of them."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, partial
from typing import Any, Final

from attrs import field, frozen

from cardcomic.core import _pack_data as data
from cardcomic.core._errors import quoted

KINDS: Final = ("questions", "responses", "compromises")


@frozen
class Card:
    """One comic panel: text, an image, or both.

    Attributes:
        id: What actions call the card. No other card of its pack has it, not even a copy.
        text: The caption.
        image: A path with forward slashes, inside the pack's folder.
        tags: Topics, for bots' tastes.
    """

    id: str
    text: str = ""
    image: str | None = None
    tags: tuple[str, ...] = field(default=(), converter=data.as_tuple)

    def __attrs_post_init__(self) -> None:
        data.refuse(self._problems())

    @property
    def _face(self) -> tuple[str, str | None]:
        """All that a player sees of the card."""
        return self.text, self.image

    def _problems(self) -> Iterator[str]:
        yield from data.text_problems("id", self.id, required=True)
        yield from data.text_problems("text", self.text, required=self.image is None)
        if self.image is not None:
            yield from data.text_problems("image", self.image, required=True)
            if isinstance(self.image, str) and not _stays_inside(self.image):
                yield (
                    "image: must be a path inside the pack's folder, with forward slashes, "
                    f"not {quoted(self.image)}"
                )
        if not isinstance(self.tags, tuple) or len(self.tags) > data.MAX_TAGS:
            yield f"tags: must be a list of at most {data.MAX_TAGS} words, not {quoted(self.tags)}"
        else:
            for tag in self.tags:
                yield from data.text_problems("tags", tag, required=True)


def _stays_inside(path: str) -> bool:
    # No colon rules out drive letters and URLs alike.
    odd = any(char in ":\\" or char < " " for char in path)
    return not odd and not any(part.strip() in ("", "..") for part in path.split("/"))


@frozen(repr=False, cache_hash=True)
class Pack:
    """The three decks. An expansion may lack a kind.

    Packs add together with `+`, which keeps a card that is in both once.

    Raises:
        PackError: If two different cards share an id.
    """

    questions: tuple[Card, ...] = field(default=(), converter=data.as_tuple)
    responses: tuple[Card, ...] = field(default=(), converter=data.as_tuple)
    compromises: tuple[Card, ...] = field(default=(), converter=data.as_tuple)
    id: str = field(default="", kw_only=True)
    name: str = field(default="", kw_only=True)

    def __attrs_post_init__(self) -> None:
        data.refuse(
            data.text_problems("id", self.id),
            data.text_problems("name", self.name),
            *[data.list_problems(kind, getattr(self, kind), Card) for kind in KINDS],
        )
        data.refuse(
            data.size_problems(sum(map(len, self._ids))),
            data.clash_problems(self, KINDS),
        )

    @staticmethod
    @cache
    def starter() -> "Pack":
        """The library's own, model-written cards, at the printed counts."""
        return Pack.from_data(data.shipped(__file__, "starter-1.toml"))

    @staticmethod
    def from_data(source: Mapping[str, Any]) -> "Pack":
        """A pack from the native format's structure, as `tomllib` or `json` gives it.

        Raises:
            PackError: With every problem, each under its key.
        """
        reader = data.Reader()
        source = reader.header(source, "couple", KINDS)
        decks = [reader.each(source, kind, partial(_read_card, reader, kind)) for kind in KINDS]
        reader.distinct(dict(zip(KINDS, decks, strict=True)))
        return reader.finish(
            lambda: Pack(*decks, id=source.get("id", ""), name=source.get("name", ""))
        )

    def to_data(self) -> dict[str, Any]:
        """The structure that `from_data` turns back into an equal pack."""
        decks = {kind: [_card_data(card) for card in getattr(self, kind)] for kind in KINDS}
        return data.header("couple", self.id, self.name) | decks

    def card(self, id: str) -> Card:
        """The card with this id. Like a `dict`, it raises `KeyError` if there is none."""
        return self._by_id[id]

    @property
    def has_copies(self) -> bool:
        """Whether two Compromises look the same."""
        return len({card._face for card in self.compromises}) < len(self.compromises)

    def __add__(self, other: "Pack") -> "Pack":
        if not isinstance(other, Pack):
            return NotImplemented
        return Pack(
            **data.added(self, other, KINDS),
            id=data.joined(self.id, other.id, "+"),
            name=data.joined(self.name, other.name, " + "),
        )

    def __repr__(self) -> str:
        counts = ", ".join(f"{len(getattr(self, kind))} {kind}" for kind in KINDS)
        return f"<couple.Pack {self.name or self.id!r}: {counts}>"

    @cached_property
    def _ids(self) -> tuple[tuple[str, ...], ...]:
        return tuple([tuple([card.id for card in getattr(self, kind)]) for kind in KINDS])

    @cached_property
    def _by_id(self) -> dict[str, Card]:
        return {card.id: card for kind in KINDS for card in getattr(self, kind)}

    @cached_property
    def _digest(self) -> str:
        return data.digest(self.to_data())


def _read_card(reader: data.Reader, kind: str, entry: Any) -> list[Card]:
    if isinstance(entry, str):
        entry = {"text": entry}
    problems = data.entry_problems(entry, ("id", "text", "image", "tags", "count"))
    count = entry.get("count", 1)
    problems += data.number_problems("count", count, 0, data.MAX_COPIES)
    face = entry.get("text", ""), entry.get("image"), entry.get("tags", ())
    if "id" in entry:
        base = entry["id"]
    else:
        parts = [part if isinstance(part, str) else "" for part in face[:2]]
        base = data.derived_id(kind[0], "\0".join(parts))
    card = data.checked(problems, lambda: Card(base, *face))
    if "id" in entry:
        ids = [f"{base}-{copy}" if copy > 1 else base for copy in range(1, count + 1)]
    else:
        ids = [reader.copy_id(base) for _ in range(count)]
    return [card if copy == base else Card(copy, *face) for copy in ids]


def _card_data(card: Card) -> dict[str, Any]:
    entry = {"id": card.id, "text": card.text, "image": card.image, "tags": list(card.tags)}
    return {key: value for key, value in entry.items() if value}
