"""Format 1 for KÖ-ØP: every name, tag and key, in order. None of them may change."""

from typing import Any, Final

from attrs import frozen

from cardcomic import koop
from cardcomic.codec import _koop_view as views, _shared as shared
from cardcomic.codec._forms import SIGNED, TEXT, Catalogue, Converted, Field, IdOr, Many, Nullable
from cardcomic.codec._hexgrid import list_hexgrid
from cardcomic.core._saving import fault
from cardcomic.hexgrid import Hex

_forms: Final = Catalogue()
_record: Final = _forms.record


@frozen
class TurnedCard:
    """A card of furniture that stood, turned over."""

    cell: Hex
    back: tuple[koop.Language, ...]


def _verdict(backs: tuple[TurnedCard, ...], **fields: Any) -> koop.Verdict:
    if len(fields["pages"]) != 2:
        raise fault("must have 2 entries", "pages")
    if fields["left"] > 1:
        raise fault("must be seat 0 or 1", "left")
    return koop.Verdict(backs=tuple([(card.cell, card.back) for card in backs]), **fields)


def _result(**fields: Any) -> koop.Result:
    for key in "needs", "needs_met":
        if len(fields[key]) != 2:
            raise fault("must have 2 entries", key)
    return koop.Result(**fields)


list_hexgrid(_forms)
_forms.choice("Phase", koop.Phase)
_forms.choice("Ending", koop.Ending)
_forms.choice("Rating", koop.Rating)
_forms.choice("Language", koop.Language)
_forms.choice("HintKind", koop.HintKind)
_forms.choice("EffectKind", koop.EffectKind)
_record("Tally", koop.Tally, "touch gifts words service time", lasting=True)
_record("Effect", koop.Effect, "kind amount language hint", special={"amount": SIGNED})
_record("Hardship", koop.Hardship, "id name text effects", lasting=True)
_record("Need", koop.Need, "id symbols line", tag="need", lasting=True)
_record(
    "Page",
    koop.Page,
    "id name cells meatballs effects right_cells",
    derived="on_right",
    tag="page",
    lasting=True,
)
_record(
    "Rules",
    koop.Rules,
    "placement connections keys_outside bags_per_round below_zero",
    lasting=True,
)
_record("Hint", koop.Hint, "step player kind card back slot cell language count", lasting=True)
_record(
    "Verdict",
    koop.Verdict,
    "round pages left shape build faults backs hints",
    derived="stands name meatballs symbols",
    special={
        "backs": Field(
            "backs",
            Many(_record("TurnedCard", TurnedCard, "cell back")),
            lambda verdict: [TurnedCard(*card) for card in verdict.backs],
        )
    },
    make=_verdict,
    lasting=True,
)
_RESULT: Final = _record(
    "Result",
    koop.Result,
    "ending from_pages from_needs from_baggage builds needs needs_met contested",
    derived="meatballs rating payoffs read_aloud",
    special={"from_baggage": SIGNED, "meatballs": SIGNED},
    make=_result,
)

_record("KeepNeed", koop.KeepNeed, "player card", tag="keep_need")
_record("KeepPage", koop.KeepPage, "player card", tag="keep_page")
_record("ChooseLeft", koop.ChooseLeft, "player left", tag="choose_left")
_record("PointHint", koop.PointHint, "player slot", tag="point_hint")
_record("CountHint", koop.CountHint, "player language", tag="count_hint")
_record("FlipHint", koop.FlipHint, "player cell", tag="flip_hint")
_record("Place", koop.Place, "player slot cell rotation", tag="place")
_record("PlaceKey", koop.PlaceKey, "player cell", tag="place_key")
_record("EndStep", koop.EndStep, "player", tag="end_step")
_record("Compromise", koop.Compromise, "player language", tag="compromise")
_record("TakeBag", koop.TakeBag, "player language", tag="take_bag")
_record("Ready", koop.Ready, "player", tag="ready")
_record("Stop", koop.Stop, "player", tag="stop")
_ACTION: Final = _forms.tagged("Action", koop.Action)

_record("HardshipRevealed", koop.HardshipRevealed, "hardship", tag="hardship_revealed")
_record("NeedsDealt", koop.NeedsDealt, "player cards", tag="needs_dealt")
_record("NeedKept", koop.NeedKept, "player card", tag="need_kept")
_record("RoundStarted", koop.RoundStarted, "round", tag="round_started")
_record("PagesDealt", koop.PagesDealt, "player cards", tag="pages_dealt")
_record("PageKept", koop.PageKept, "player card", tag="page_kept")
_record("PagesRevealed", koop.PagesRevealed, "pages", tag="pages_revealed")
_record("Arranged", koop.Arranged, "player left name shape", tag="arranged")
_record("Dealt", koop.Dealt, "player step tiles backs", tag="dealt")
_record("Hinted", koop.Hinted, "hint", tag="hinted")
_record("Placed", koop.Placed, "player slot cell rotation tile", tag="placed")
_record("KeyPlaced", koop.KeyPlaced, "player cell", tag="key_placed")
_record("StepEnded", koop.StepEnded, "player step slots", tag="step_ended")
_record("Inspected", koop.Inspected, "verdict", tag="inspected")
_record("CompromisePicked", koop.CompromisePicked, "player language", tag="compromise_picked")
_record("Compromised", koop.Compromised, "picks", tag="compromised")
_record("BagTaken", koop.BagTaken, "player language", tag="bag_taken")
_record("Readied", koop.Readied, "player", tag="readied")
_record(
    "DialChanged",
    koop.DialChanged,
    "language change value",
    special={"change": SIGNED},
    tag="dial_changed",
)
_record("SupplyChanged", koop.SupplyChanged, "keys bags", tag="supply_changed")
_record("Stopped", koop.Stopped, "player", tag="stopped")
_record("GameEnded", koop.GameEnded, "result", tag="game_ended")
_EVENT: Final = _forms.tagged("Event", koop.Event)

shared.list_chance(_forms)
_record("HexCard", koop.HexCard, "front back")
_record("RoundCard", koop.RoundCard, "tile back cell")
_PACK: Final = _record(
    "Pack",
    koop.Pack,
    "id name baggage pairing hexes pages needs hardships",
    special={"baggage": SIGNED},
)
_SAVED: Final = _record(
    "State",
    koop.Saved,
    "names rules hardship phase to_move turn round step need_offers needs page_offers pages left "
    "dealt build hints dials keys bags baggage bags_taken compromises_owed picks compromises "
    "verdicts result chance pack",
    special={"pack": IdOr(_PACK)},
)
_STATE: Final = Converted("", koop.State, _SAVED, koop.save, koop.restore)


_DEALT: Final = _record(
    "DealtCard", koop.DealtCard, "step slot tile back cell told bears ruled_out"
)
_cards: Final = views.CardWriter(_DEALT)
_VIEW: Final = _record(
    "View",
    koop.View,
    "player phase to_move turn names rules hardship banned_hint compromise_cost baggage_worth "
    "round step choices need rejected_need kept_page rejected_pages pages left shape build hints "
    "dials keys bags baggage bags_taken compromises_owed pick compromises verdicts result pack",
    derived="needed name builder hinter hand dealt faults hopeless cannot_pay last_round "
    "legal_actions",
    special={
        "baggage_worth": SIGNED,
        "choices": Many(_forms.tagged("Offered", koop.Need | koop.Page)),
        "hand": Field("hand", Many(Nullable(_DEALT), 3), "hand", True, _cards.hand),
        "dealt": Field("dealt", Many(_DEALT), "dealt", True, _cards.dealt),
        "pack": Field("pack", TEXT, "_pack_digest"),
        "legal_actions": Field(
            "legal_actions",
            shared.move_form(_ACTION, _forms),
            shared.moves,
            True,
            views.moves_writer(_ACTION),
        ),
    },
    make=views.restore,
)

GAME: Final = shared.Game(
    "koop", shared.document_forms(_forms, _STATE, _VIEW, _ACTION, _EVENT, _RESULT), views.with_pack
)
