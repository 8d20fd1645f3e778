import json
import pickle
from typing import get_args

import pytest

from cardcomic import (
    FormatError,
    IllegalAction,
    Match,
    SetupError,
    couple,
    dumps,
    koop,
    loads,
    render,
)
from cardcomic.hosting import Notice, Table
from cardcomic.hosting._screen import NoticeKind
from tests.hosting.tables import Default, finished, kinds, moved, opened, refused, sent

BOTH = pytest.mark.parametrize("game", [couple, koop], ids=["couple", "koop"])


# Opening


@pytest.mark.parametrize(
    "options",
    [
        {"state": "couple"},
        {"users": "abc"},
        {"users": ["a", "b"]},
        {"users": ["a", "a", None]},
        {"users": ["a", 2, None]},
        {"host": 1},
        *[{"move_seconds": bad} for bad in (0, -1, True, "9", float("nan"), 10**400)],
    ],
    ids=lambda options: repr(options)[:30],
)
def test_a_table_that_does_not_fit_its_game_is_refused(options):
    with pytest.raises(SetupError):
        Table.open(**{"state": couple.new_game(3), "users": ["a", "b", None]} | options)


def test_a_table_opens_on_a_match_with_its_history_and_its_absences():
    match = Match(couple.new_game(5, seed=1))
    for action in match.state.legal_actions()[0], couple.Away(1), couple.Leave(2):
        match = match.apply(action)
    table = Table.open(match, ["a", "b", "c", "d", None])
    assert table.match is match and table.users == ("a", "b", None, "d", None)
    assert (table.screen("a").away, table.screen("a").bots) == ((1,), (4,))
    assert sent(table, "a undo", "d undo").match.actions == match.actions[1:]


def test_nobody_is_mistaken_for_a_bot():
    table = opened(bots=[1])
    assert table.seat(None) is None and table.screen(None).view.player is None
    with pytest.raises(IllegalAction):
        table.send(None, "leave", stamp=table.stamp, now=0)


def test_dealing_seats_people_and_then_bots_under_free_names():
    table = Table.deal("couple", {"a": "Ana", "b": "bot 1"}, bots=2, move_seconds=9, now=5)
    assert table.match.state.names == ("Ana", "bot 1", "Bot 2", "Bot 3")
    assert (table.users, table.host, table.deadline) == (("a", "b", None, None), "a", 14)


@pytest.mark.parametrize(
    "options",
    [{"game": "chess"}, {"game": []}, {"people": ["a"]}, {"people": {"a": 1}}]
    + [{"bots": bad} for bad in (-1, 0, 2, 10**12, "1", True)],
    ids=repr,
)
def test_a_deal_that_does_not_fit_its_game_is_refused(options):
    with pytest.raises(SetupError):
        Table.deal(**{"game": "koop", "people": {"a": "Ana"}, "bots": 1, "now": 0} | options)


# Moves and stamps


@BOTH
def test_a_whole_game_and_its_rematch(game):
    over = finished(opened(game, bots=[1]))
    assert [offer.token for offer in over.screen("ana").offers] == ["rematch"]
    again = sent(over, *[f"{user} rematch" for user in over.users if user])
    screen = again.screen("ana", since=over.screen("ana").cursor)
    assert screen.from_start and screen.events == again.match.events(0)
    assert screen.news[0].kind == "rematch"
    assert (screen.last_result, screen.last_names) == (over.match.state.result, screen.view.names)
    assert again.match.initial != over.match.initial
    assert again == sent(over, *[f"{user} rematch" for user in over.users if user])


def test_simultaneous_moves_share_a_stamp_and_a_repeat_is_refused():
    table = moved(opened(), "ana")
    after = moved(table, "cy")
    assert after.stamp == table.stamp != moved(after, "bo").stamp
    assert refused(after, "cy submit 1") == "not_your_turn"
    with pytest.raises(IllegalAction) as caught:
        moved(after, "bo").send("ana", "pick 1", stamp=table.stamp, now=0)
    assert caught.value.code == "stale"


def test_a_later_table_does_not_take_an_earlier_ones_buttons():
    first, later = moved(opened(now=1.8e9), "ana"), opened(now=1.8e9 + 1)
    assert first.stamp not in (later.stamp, moved(later, "ana").stamp)
    assert later.screen("ana", since=first.screen("ana").cursor).from_start
    assert len(opened(now=1e299).stamp) <= 16


JUNK = [None, 7, b"stop", ["stop"], "", " ", "x" * 10**6, "join " + "x" * 5000, "\ud800", "\x1b[2J"]
JUNK += ["join", "rename", "kick", "kick 9", "kick -1", "away " + "9" * 4000, "no way", "undo 2"]
JUNK += ["rename \ud800", "rename Bo", "leave now", "{found}", "...", "back", "no"]


@BOTH
@pytest.mark.parametrize("user", ["ana", "a stranger"])
def test_junk_is_refused_in_a_few_safe_words(game, user):
    table = opened(game)
    for text in JUNK:
        with pytest.raises(IllegalAction) as caught:
            table.send(user, text, stamp=table.stamp, now=0)
        words = render.describe(caught.value, locale="de")
        assert words.isprintable() and len(words) < 400
        assert table.why_not(user, text).code == caught.value.code


@pytest.mark.parametrize(
    "bad", [None, 1, "soon", float("nan"), float("inf"), 10**400, ["0"]], ids=type
)
def test_a_bad_stamp_time_or_cursor_is_refused(bad):
    table = opened(move_seconds=10)
    calls = [lambda: table.send("ana", "respond 1", stamp=bad, now=0)]
    if bad != 1:
        calls += [lambda: table.tick(bad), lambda: sent(table, "ana away", now=bad)]
    if bad is not None:
        calls += [lambda: table.screen("ana", since=bad)]
    for call in calls:
        with pytest.raises(IllegalAction):
            call()


@BOTH
@pytest.mark.parametrize("text", ["STOP", "`stop`", "stop.", "stop(", "[1] stop", "stop ."])
def test_no_spelling_of_stop_gets_past_consent(game, text):
    table = opened(game)
    assert table.why_not("ana", text) or sent(table, f"ana {text}").screen("bo").proposal


def test_a_bot_moves_only_for_a_bot_and_only_makes_moves():
    table = moved(opened(bots=[1]), "ana")
    (view,) = table.bot_views
    own = table.screen("cy").view.default_action()
    for action in own, couple.Stop(1), couple.Leave(1), couple.Join("X"), "submit 1", None:
        with pytest.raises(IllegalAction) as caught:
            table.play_bot(action, stamp=table.stamp, now=0)
        assert caught.value.code == "wrong_player"
    assert table.play_bot(view.default_action(), stamp=table.stamp, now=0).bot_views == ()


@BOTH
def test_an_unknown_word_is_answered_with_the_moves_and_the_commands(game):
    table = opened(game)
    move = table.screen("ana").view.default_action().token.split()[0]
    for text in "", "hello":
        forms = table.why_not("ana", text).details["forms"].split(", ")
        assert {move, "undo", "rematch", "kick"} <= {form.split()[0] for form in forms}
        assert len(forms) == len({*forms})
    assert "undo" not in table.why_not("ana", move).details["forms"]


@BOTH
def test_bots_play_to_an_empty_room_only_when_told_to(game):
    table = opened(game, bots=[0, 1, 2])
    assert table.play_bots(Default(), now=0) is table
    assert table.screen(None).is_paused and render.describe(table.screen(None))
    over = table.play_bots(Default(), now=0, unattended=True)
    assert over.match.state.is_over and not over.screen(None).is_paused
    attended = opened(game, bots=[0]).play_bots(Default(), now=0, unattended=True)
    assert 1 in attended.match.state.to_move and attended.match.action_count == 1


# Coming and going


@pytest.mark.parametrize("seat", ["0", "ANA"])
def test_a_host_cannot_lock_themselves_out(seat):
    assert refused(opened(seats=4), f"ana kick {seat}") == "wrong_player"


def test_a_latecomer_joins_once_and_a_kicked_user_never_again():
    table = sent(opened(), "zed join Zed")
    assert table.seat("zed") == 3 and refused(table, "zed join Zee") == "already_seated"
    assert sent(table, "zed leave", "zed join Zed").seat("zed") == 4
    table = sent(table, "ana kick zed", "ana stop", "bo stop", "cy stop")
    table = sent(table, "ana rematch", "bo rematch", "cy rematch")
    assert refused(table, "zed join Other") == "kicked"
    assert refused(opened(koop), "zed join Zed") == "no_joining"


@BOTH
@pytest.mark.parametrize("message", ["bo leave", "ana kick 1"])
def test_a_bot_takes_a_seat_that_the_game_needs(game, message):
    before = opened(game)
    table = sent(before, message)
    assert table.match is before.match and table.screen("ana").bots == (1,)
    assert table.screen("bo").view == table.screen(None).view
    assert refused(table, "ana kick 1") == "too_few_players"
    assert finished(table).match.state.result.ending != "abandoned"


def test_away_sets_aside_where_it_can_and_otherwise_a_bot_stands_in():
    table = moved(sent(opened(seats=4), "di away", "ana away 2"), "ana")
    screen = table.screen("bo")
    assert (screen.away, screen.view.away, screen.stand_ins) == ((2, 3), (3,), (2,))
    assert [view.player for view in table.bot_views] == [2]
    assert [offer.token for offer in table.screen("cy").offers] == ["back"]
    assert refused(table, "di submit 1") == "seat_away"
    assert moved(table, "cy").screen("bo").away == (3,)
    assert sent(table, "di back").screen("bo").view.away == ()


@pytest.mark.parametrize("message", ["ana bot", "bo bot 0"])
def test_a_bot_may_be_asked_for_where_the_seat_could_be_set_aside(message):
    before = opened(seats=4, host="bo")
    table = sent(before, message)
    assert table.match is before.match and table.screen("bo").stand_ins == (0,)
    assert before.cautions(*message.split(" ", 1)) == ()
    assert refused(before, "cy bot 0") == "not_host"


def test_a_seat_that_the_game_calls_back_gets_a_stand_in():
    table = sent(opened(seats=4), "di away", "cy leave")
    assert table.screen("ana").stand_ins == (3,) and kinds(table) == ["stand_in"]


def test_a_bots_answer_is_refused_once_the_person_is_back():
    table = sent(opened(koop), "bo away")
    (view,) = table.bot_views
    with pytest.raises(IllegalAction):
        sent(table, "bo back").play_bot(view.default_action(), stamp=table.stamp, now=0)


def test_only_the_host_acts_for_others_and_the_next_person_inherits_that():
    table = opened(seats=5, bots=[2], host="bo")
    assert refused(table, "ana kick 1") == refused(table, "ana away 1") == "not_host"
    assert refused(table, "bo away 2") == "wrong_player"
    assert sent(table, "bo away").host == sent(table, "bo leave").host == "di"
    assert sent(table, "bo away", "bo back").host == "di"
    assert sent(table, "bo kick 2").screen("bo").view.present == (0, 1, 3, 4)


def test_a_host_needs_no_seat():
    table = opened(seats=4, host="mod")
    screen = table.screen("mod")
    assert screen.is_host and screen.host is None and screen.view.player is None
    assert sent(table, "mod kick 0").host == "mod"
    assert refused(table, "mod stop") == "wrong_player"
    assert sent(table, "mod leave").host == "ana"


def test_the_host_can_ask_what_setting_the_judge_aside_would_cost():
    table = moved(opened(seats=4, host="bo"), "ana")
    assert [caution.details for caution in table.cautions("bo", "away 0")] == [{"round": 1}]
    assert table.cautions("cy", "away 0") == table.cautions("bo", "away 2") == ()


# The clock


def test_a_missed_deadline_plays_the_default_and_others_moves_do_not_extend_it():
    table = moved(moved(opened(move_seconds=10, now=5), "ana", now=7), "bo", now=16)
    assert table.deadline == 17 and table.tick(16.9) is table
    after = table.tick(17)
    assert after.match.actions[-1] == table.screen("cy").view.default_action()
    assert after.deadline == 27 and kinds(after) == ["timed_out"]


@pytest.mark.parametrize("missed_before", [False, True])
def test_an_idle_judge_hands_nobody_the_round(missed_before):
    table = opened(move_seconds=10)
    table = moved(table.tick(10) if missed_before else moved(table, "ana"), "bo", "cy").tick(99)
    assert table.match.actions[-1] == couple.Skip(0)
    assert table.screen("bo").view.scores == (0, 0, 0)
    assert table.screen("bo").away == ((0,) if missed_before else ())


def test_an_idle_partner_costs_two_time_outs():
    table, waits = opened(koop, move_seconds=10), 0
    while not table.match.state.is_over:
        if table.bot_views:
            table = table.play_bots(Default(), now=0)
        elif 0 in table.match.state.to_move:
            table = moved(table, "ana")
        else:
            table, waits = table.tick(table.deadline), waits + 1
    assert waits == 2 and table.deadline is None


def test_a_move_between_two_misses_forgives_the_first():
    table = moved(moved(opened(koop, move_seconds=10), "ana").tick(10), "ana", "bo")
    while 1 not in table.match.state.to_move:
        table = moved(table, "ana")
    assert table.tick(99).screen("ana").away == ()


@BOTH
def test_after_long_downtime_one_deadline_is_missed_and_an_empty_table_waits(game):
    table = opened(game, move_seconds=10)
    assert table.restart_clock(1e6).tick(1e6 + 9).match is table.match
    table = table.tick(1e6)
    assert table.deadline == 1e6 + 10 and table.screen(None).away == ()
    while (table := table.play_bots(Default(), now=1e6)).deadline:
        table = table.tick(table.deadline)
    assert len(table.screen(None).away) == len(table.users) and table.bot_views == ()
    assert table.tick(1e9) is table and not table.match.state.is_over
    table = sent(table, "bo back", now=2e9)
    assert table.host == "bo" and (table.bot_views or table.deadline == 2e9 + 10)


# Proposals


def test_a_proposal_needs_everyone_who_plays_and_names_who_asked():
    table = sent(opened(seats=4, bots=[3]), "bo stop", "bo stop", "cy stop")
    proposal = table.screen(None).proposal
    assert (proposal.kind, proposal.agreed, proposal.awaited) == ("stop", ("Bo", "Cy"), ("Ana",))
    assert [offer.token for offer in table.screen("ana").offers] == ["stop", "no"]
    assert sent(table, "ana no").screen(None).proposal is None
    assert refused(table, "zed no") == "wrong_player"
    assert not sent(table, "zed join Zed", "ana stop").match.state.is_over
    for last in "ana stop", "ana away", "ana leave":
        assert sent(moved(table, "ana"), last).match.actions[-1] == couple.Stop(1)


def stopped(game):
    table = opened(game, seats=4, move_seconds=10)
    return sent(table, *[f"{user} stop" for user in table.users])


@BOTH
@pytest.mark.parametrize("kind", ["rematch", "undo"])
def test_after_the_game_an_answer_is_timed_and_two_misses_mean_away(game, kind):
    over = stopped(game)
    assert over.deadline is None
    table = sent(over, *[f"{user} {kind}" for user in over.users[1:]], now=100)
    assert table.deadline == 110 and loads(dumps(table)) == table
    table = table.tick(110)
    assert table.deadline == 120 and table.screen("bo").proposal.awaited == ("Ana",)
    assert sent(table, "ana no").deadline is None
    table = table.tick(120)
    assert not table.match.state.is_over and table.host == "bo"
    assert table.screen("bo").away == (table.seat("ana"),)


def test_a_rematch_goes_ahead_if_all_the_others_are_idle():
    table = sent(stopped(couple), "cy rematch").tick(10).tick(20)
    assert table.playing == ("cy",) and table.screen("cy").last_result


def test_during_the_game_a_proposal_puts_nobody_on_the_clock():
    table = sent(opened(move_seconds=10), "bo stop").tick(10)
    assert [it.name for it in table.screen(None).notices if it.kind == "timed_out"] == ["Ana"]


def test_a_proposal_goes_with_those_who_made_it():
    table = sent(opened(seats=4), "bo stop", "bo away")
    assert table.screen(None).proposal is None and kinds(table)[-1] == "lapsed"


def test_an_undo_goes_stale_and_a_move_ends_its_proposal():
    start = opened()
    assert refused(start, "ana undo") == "nothing_to_undo"
    table = moved(start, "ana")
    with pytest.raises(IllegalAction) as caught:
        table.send("bo", "undo", stamp=start.stamp, now=0)
    assert caught.value.code == "stale"
    assert table.send("bo", "stop", stamp=start.stamp, now=0).screen("bo").proposal
    assert sent(table, "bo undo").screen("bo").proposal.mover == "Ana"
    assert moved(sent(table, "bo undo"), "cy").screen("bo").proposal is None


def test_an_undo_reaches_past_bots_and_leaves_the_seating_alone():
    start = opened(seats=5, bots=[1, 2])
    table = moved(start, "ana").play_bots(Default(), now=0)
    table = sent(table, "zed join Zed", "ana kick 3", "ed rename Eddie", "ed away")
    before = table.screen("zed")
    table = sent(table, "ana undo", "zed undo")
    screen = table.screen("zed", since=before.cursor)
    assert screen.view.phase == "response" and screen.stamp not in (start.stamp, before.stamp)
    for field in "player", "names", "present", "away":
        assert getattr(screen.view, field) == getattr(before.view, field)
    assert [notice.kind for notice in screen.notices] == ["proposed_undo", "undone"]
    assert refused(table, "ana undo") == "nothing_to_undo"


def test_a_cursor_hears_the_move_that_replaces_an_undone_one():
    table = sent(opened(bots=[1, 2]), "ana respond 1")
    cursor = table.screen("ana").cursor
    table = sent(table, "ana undo", "ana respond 2")
    undone, chosen = table.screen("ana", since=cursor).news
    assert undone.kind == "undone" and chosen.card == table.screen("ana").view.response


def test_a_stop_can_be_undone_with_somebody_who_came_back_after_it():
    table = sent(opened(seats=4), "di away", "ana stop", "bo stop", "cy stop", "di back")
    table = sent(table, "ana undo", "bo undo", "cy undo", "di undo")
    assert not table.match.state.is_over and table.screen("di").view.away == ()


def test_a_rematch_drops_leavers_moves_seats_and_keeps_the_away_away():
    table = sent(opened(seats=5), "cy away", "ana stop", "bo stop", "di stop", "ed stop")
    table = sent(table, "ana leave", "bo rematch", "di rematch", "ed rematch")
    screen = table.screen("di")
    assert table.users == ("bo", "cy", "di", "ed") and screen.view.names[screen.view.seat] == "Di"
    assert screen.away == screen.view.away == (1,) and table.host == "bo"
    assert len(screen.last_names) == 5


def test_a_rematch_carries_the_record():
    table = opened(seats=2, rules={"max_rounds": 1})
    table = moved(table, "ana", "bo")
    table = sent(
        table, f"ana pick {table.screen('bo').view.played.id}", "ana rematch", "bo rematch"
    )
    assert table.screen("ana").view.rules.high_score == 1


def test_a_rematch_that_the_cards_cannot_carry_is_refused_until_somebody_is_removed():
    starter = couple.Pack.starter()
    for size in range(20, 60):
        pack = couple.Pack(
            questions=starter.questions,
            responses=starter.responses,
            compromises=starter.compromises[:size],
        )
        try:
            table = Table.open(couple.new_game(3, pack=pack, seed=1), ["ana", None, None])
            break
        except SetupError:
            continue
    table = sent(table, "zed join Zed", "zed away", "ana stop")
    assert refused(table, "ana rematch") == "no_rematch"
    assert sent(table, "ana kick 3", "ana rematch").users == ("ana", None, None)


# Screens and saves


@pytest.mark.parametrize("user", ["ana", "cy", "a stranger"])
def test_anothers_secret_choice_changes_no_byte_of_a_screen(user):
    def evening(card):
        table = moved(opened(seats=4, move_seconds=9), "ana")
        return sent(table, f"bo submit {card}", "cy undo", "ana kick 1", "di away")

    first, second = (pickle.dumps(evening(card).screen(user)) for card in (1, 2))
    assert first == second


def test_a_screen_is_urgent_when_its_user_is_asked_something_new():
    def called(before, after):
        screens = {it: after.screen(it, since=before.screen(it).cursor) for it in after.users}
        return {user for user, screen in screens.items() if screen.is_urgent}

    start = opened()
    table = moved(start, "ana")
    assert start.screen("ana").is_urgent and not start.screen(None).is_urgent
    assert called(start, table) == {"bo", "cy"}
    assert called(table, table) == called(table, moved(table, "bo")) == set()
    assert called(start, sent(start, "bo stop")) == {"ana", "cy"}
    away = sent(start, "cy away")
    assert "cy" in called(start, away) and called(away, moved(away, "ana")) == {"bo"}


def test_no_screen_or_repr_names_a_user():
    table = Table.open(couple.new_game(3), ["link-a", "link-b", None], host="link-h")
    table = sent(table, "link-a stop", "link-h kick 1")
    assert b"link-" not in pickle.dumps(table.screen("link-a")) and "link-" not in repr(table)


def test_everything_that_a_table_says_is_in_both_languages():
    table = moved(sent(opened(seats=4), "di away", "cy away"), "ana")
    screens = [sent(table, f"ana {kind}").screen("bo") for kind in ("undo", "stop", "rematch")]
    said = [Notice(kind=kind, name="Ana", at=0) for kind in get_args(NoticeKind)]
    said += [*screens, *table.screen("di").offers, *[it for s in screens for it in s.offers]]
    for value in said:
        assert render.describe(value, locale="de") not in ("", render.describe(value))


def test_talk_does_not_swell_a_table():
    table = opened()
    cursor = table.screen("bo").cursor
    sizes = [len(dumps(table := sent(table, *["ana stop", "ana no"] * 110))) for _ in range(2)]
    assert sizes[1] <= sizes[0] + 2 and table.screen("bo", since=cursor).from_start


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"seats": []}, "seats"),
        ({"seats": [{"user": "a"}] * 3}, "seats[1].user"),
        ({"seats": [{"user": "a", "due": 1}, {"user": None}, {"user": None}]}, "seats[0].due"),
        ({"move_seconds": 0}, "move_seconds"),
        ({"proposal": "stop"}, "agreed"),
        ({"proposal": "stop", "agreed": [7]}, "agreed"),
        ({"proposal": "undo", "agreed": [0]}, "proposal"),
        ({"undo_points": [0]}, "undo_points"),
        ({"notices": [{"kind": "back", "name": "A", "at": 1}]}, "notices"),
        ({"last_names": ["A"]}, "last_names"),
    ],
)
def test_a_damaged_save_names_the_place(change, place):
    document = json.loads(dumps(opened()))
    document["table"] |= change
    with pytest.raises(FormatError) as caught:
        loads(json.dumps(document), expect=Table)
    assert caught.value.path == f"$.table.{place}"
