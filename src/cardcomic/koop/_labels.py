"""Effects, Needs and actions in a phrasebook's words."""

from cardcomic._words import Phrasebook
from cardcomic.core._seats import not_an_action
from cardcomic.koop import _actions as act
from cardcomic.koop._cards.cards import Hardship, Need, Page
from cardcomic.koop._cards.effects import Effect
from cardcomic.koop._cards.languages import Language, Tally
from cardcomic.koop._view import View


def effect_words(effect: Effect, book: Phrasebook) -> str:
    """Such as "+1 Quality Time". The message of any kind may use any of these values."""
    amount = effect.amount
    return book.say(
        f"koop.effect.{effect.kind}" + (f".{effect.hint}" if effect.hint else ""),
        language=_language(effect.language, book) if effect.language else "",
        sign="+" if amount >= 0 else "",
        amount=amount,
        keys=book.count("keys", amount),
        bags=book.count("bags", amount),
        meatballs=book.count("meatballs", amount),
    )


def effects_words(card: Page | Hardship, book: Phrasebook) -> str:
    """All of a card's effects; empty if it has none."""
    words = [effect_words(effect, book) for effect in card.effects]
    return book.series(words) if words else ""


def need_words(symbols: Tally, book: Phrasebook) -> str:
    """Such as "4 Physical Touch and 2 Gifts"."""
    return book.listed(
        [
            book.say("koop.symbols", count=count, language=_language(language, book))
            for language, count in symbols.items()
            if count
        ]
    )


def _language(language: Language, book: Phrasebook) -> str:
    return book.say(f"koop.language.{language}")


def label(view: View, action: act.Action, book: Phrasebook) -> str:
    """The words for an action's button."""
    if not isinstance(action, act.Action):
        raise not_an_action(action, "KÖ-ØP")
    act.check_fields(action, view.names)
    match action:
        case act.Place(_, slot, cell, rotation):
            return book.say("koop.label.place", slot=slot, q=cell.q, r=cell.r, rotation=rotation)
        case act.KeepNeed(_, card) | act.KeepPage(_, card):
            return _keep(view, card, book)
        case act.ChooseLeft(_, left) if view.pages:
            return book.say("koop.label.left", name=view.pages[left].name)
        case act.ChooseLeft(_, left):
            return book.say("koop.label.left.unseen", player=view.names[left])
        case act.PointHint(_, slot):
            return book.say("koop.label.point", slot=slot)
        case act.CountHint(_, language):
            return book.say("koop.label.count", language=language)
        case act.FlipHint(_, cell):
            return book.say("koop.label.flip", q=cell.q, r=cell.r)
        case act.PlaceKey(_, cell):
            return book.say("koop.label.key", q=cell.q, r=cell.r)
        case act.EndStep():
            return book.say("koop.label.end")
        case act.Compromise(_, language) if language in view.cannot_pay:
            return book.say("koop.label.compromise.too_low", language=language)
        case act.Compromise(_, language):
            return book.say("koop.label.compromise", language=language)
        case act.TakeBag(_, language):
            return book.say("koop.label.bag", language=language)
        case act.Ready():
            return book.say("koop.label.ready")
        case act.Stop():
            return book.say("koop.label.stop")
        case act.Rename(_, name):
            return book.say("koop.label.rename", name=name)


def _keep(view: View, id: str, book: Phrasebook) -> str:
    card = next((card for card in view.choices if card.id == id), None)
    if card is None:
        return book.say("koop.label.keep", card=id)
    if isinstance(card, Need):
        return book.say("koop.label.keep", card=need_words(view.hardship.needed(card), book))
    key = "koop.label.page.effects" if card.effects else "koop.label.page"
    return book.say(key, name=card.name, worth=card.meatballs, effects=effects_words(card, book))
