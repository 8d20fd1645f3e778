"""Format 1 for Horrible Couple: every name, tag and key, in order. None of them may change."""

from typing import Final

from cardcomic import couple
from cardcomic.codec import _couple_view as views, _shared as shared
from cardcomic.codec._forms import TEXT, Catalogue, Converted, Field, IdOr

_forms: Final = Catalogue()
_record: Final = _forms.record

_forms.choice("Phase", couple.Phase)
_forms.choice("Ending", couple.Ending)
_forms.choice("Rating", couple.Rating)
_record("Card", couple.Card, "id text image tags", lasting=True)
_record(
    "Rules",
    couple.Rules,
    "first_player points_to_win high_score max_rounds when_empty",
    lasting=True,
)
_record(
    "Comic",
    couple.Comic,
    "round judge question response shown pick author true_card scored",
    lasting=True,
)
_RESULT: Final = _record(
    "Result", couple.Result, "ending winners scores best_streak rounds rating payoffs"
)

_record("ChooseResponse", couple.ChooseResponse, "player card", tag="choose_response")
_record("Submit", couple.Submit, "player card", tag="submit")
_record("Pick", couple.Pick, "player card", tag="pick")
_record("Redraw", couple.Redraw, "player cards", tag="redraw")
_record("Stop", couple.Stop, "player", tag="stop")
_record("Leave", couple.Leave, "player", tag="leave")
_record("Join", couple.Join, "name", tag="join")
_ACTION: Final = _forms.tagged("Action", couple.Action)

_record("Dealt", couple.Dealt, "player count cards", tag="dealt")
_record("RoundStarted", couple.RoundStarted, "round judge question", tag="round_started")
_record("ResponsesOffered", couple.ResponsesOffered, "player cards", tag="responses_offered")
_record("ResponseChosen", couple.ResponseChosen, "player card", tag="response_chosen")
_record("Submitted", couple.Submitted, "player card", tag="submitted")
_record("Revealed", couple.Revealed, "cards", tag="revealed")
_record("Picked", couple.Picked, "comic", tag="picked")
_record("Scored", couple.Scored, "player score", tag="scored")
_record("StreakBroken", couple.StreakBroken, "lost", tag="streak_broken")
_record("Discarded", couple.Discarded, "player count cards", tag="discarded")
_record("Reshuffled", couple.Reshuffled, "deck", tag="reshuffled")
_record("Joined", couple.Joined, "player name", tag="joined")
_record("Left", couple.Left, "player", tag="left")
_record("RoundVoided", couple.RoundVoided, "round", tag="round_voided")
_record("Stopped", couple.Stopped, "player", tag="stopped")
_record("GameEnded", couple.GameEnded, "result", tag="game_ended")
_EVENT: Final = _forms.tagged("Event", couple.Event)

shared.list_chance(_forms)
_record("ByKind", couple.ByKind, "questions responses compromises")
_record("Recycled", couple.Recycled, "times face_up face_down drawn")
_SAVED: Final = _record(
    "State",
    couple.Saved,
    "names present rules phase to_move turn round rounds judge answering question offer response "
    "hands played shown points best_streak last_round result decks face_up face_down rejected "
    "recycled chance pack",
    special={"pack": IdOr(_record("Pack", couple.Pack, "id name questions responses compromises"))},
)
_STATE: Final = Converted("", couple.State, _SAVED, couple.save, couple.restore)


_record("Rebuild", couple.Rebuild, "times known unknown drawn")
_record(
    "Seen",
    couple.Seen,
    "questions responses rejected rejected_counts compromises discarded discarded_counts rebuild",
)
_VIEW: Final = _record(
    "View",
    couple.View,
    "player phase to_move turn names present cooperative rules round rounds judge answering "
    "question offer response hand played submitted shown hand_sizes points best_streak "
    "last_round deck_sizes seen result pack",
    derived="choices scores streak legal_actions",
    special={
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
    "couple",
    shared.document_forms(_forms, _STATE, _VIEW, _ACTION, _EVENT, _RESULT),
    views.with_pack,
)
