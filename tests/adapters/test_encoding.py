import pickle
from random import Random

import pytest
from hypothesis import given, settings

pytest.importorskip("numpy")

import numpy as np

from cardcomic import CardcomicError, IllegalAction, SetupError, couple, koop
from cardcomic.adapters.encoding import CoupleEncoding, KoopEncoding
from cardcomic.hexgrid import Hex
from tests.adapters.drivers import any_match, dice, encoding_for, read, viewers
from tests.couple import tables
from tests.koop import playouts, scenes


def accepts(state, encoding, view, index):
    try:
        state.apply(encoding.decode(view, index))
    except IllegalAction:
        return False
    return True


def check_mask(state, encoding, thorough=False):
    for seat in range(len(state.names)):
        view = state.view(seat)
        mask, legal = encoding.mask(view), state.legal_actions(seat)
        assert (mask.dtype, mask.shape) == (np.int8, (encoding.action_count,))
        # Free placement has 10,966 indices: beyond the first few, the mask's own and a sample do.
        count, sampled = encoding.action_count, 400 if thorough and legal else 30
        others = Random(state.turn).sample(range(count), min(count, sampled))
        tried = sorted({*range(min(count, 45)), *others, *mask.nonzero()[0].tolist()})
        accepted = [index for index in tried if accepts(state, encoding, view, index)]
        assert mask.nonzero()[0].tolist() == accepted
        assert {encoding.decode(view, index) for index in accepted} == set(legal)
        for move in legal[::7]:
            assert encoding.decode(view, encoding.encode(view, move)) == move


@settings(max_examples=settings().max_examples // 2)
@given(any_match)
def test_a_mask_bit_is_set_exactly_when_apply_accepts_the_decoded_action(match):
    check_mask(match.state, encoding_for(match.state))


def test_the_mask_in_every_phase_of_both_games():
    by_phase = {name: koop.position(seed=1, phase=name) for name in ("compromise", "satisfaction")}
    by_phase |= {past.state.phase: past.state for past in playouts.corpus()[0].replay()}
    assert set(by_phase) == set(koop.Phase)
    partners = tables.game(2, max_rounds=2)
    steps = partners, tables.to_submit(partners), tables.to_pick(partners)
    for state in *by_phase.values(), *steps, *[tables.guessed(partners, g) for g in ("y", "yn")]:
        check_mask(state, encoding_for(state), thorough=True)


@settings(max_examples=settings().max_examples // 2)
@given(any_match, dice)
def test_an_episode_observes_as_a_new_encoding_would_whichever_views_it_misses(match, dice):
    encoding = encoding_for(match.state)
    assert (encoding.low < encoding.high).all()
    player, share = dice.choice(viewers(match.state)), dice.choice([1, 0.5, 0.1])
    follower = encoding._follower()
    views = [past.state.view(player) for past in match.replay() if dice.random() < share]
    # They are compared only at the end, since what was handed out must not change.
    for view, observation in [(view, follower(view)) for view in views]:
        assert (observation.dtype, len(observation)) == (np.float32, encoding.observation_size)
        assert (np.minimum(observation, encoding.high) == encoding.observe(view)).all()
        assert (encoding.low <= observation).all()


def test_every_dealt_card_shows_what_the_view_knows_of_it():
    def counts(languages):
        return [(languages or ()).count(language) for language in koop.Language]

    deduced = 0
    for match in playouts.corpus()[:4]:
        encoding = encoding_for(match.state)
        for view in [m.state.view(p) for m in match.replay() for p in viewers(m.state)]:
            observation, at = encoding.observe(view), encoding.fields
            for card in view.dealt:
                if card.cell:
                    row = at["build"][encoding.cells.index(card.cell)]
                elif card in view.hand:
                    row = at["hand"][card.slot]
                else:
                    row = at["discards"][card.step - 1, card.slot]
                assert observation[row[14:]].tolist() == [
                    *[card.tile.connections, card.step, *counts(card.back), card.told],
                    *[*counts(card.bears), *counts(card.ruled_out)],
                ]
                deduced += not card.told and bool(card.bears or card.ruled_out)
            cards = [observation[at[name][..., 0]].sum() for name in ("build", "hand", "discards")]
            assert sum(cards) == len(view.dealt)
    assert deduced


def farthest(state, kinds):
    """The state after a round in which every piece goes as far east as it can."""
    encoding = encoding_for(state)
    state = scenes.until(state, "hint")
    while state.phase in ("hint", "build"):
        view = state.view(state.to_move[0])
        assert encoding.mask(view).sum() == len(view.legal_actions())
        pieces = [move for move in view.legal_actions() if isinstance(move, kinds)]
        east = max(pieces, key=lambda move: (move.cell.q, -abs(move.cell.r)), default=None)
        state = state.apply(east or view.legal_actions()[-1 if state.phase == "build" else 0])
    return state, encoding


@pytest.mark.parametrize(
    ("rules", "kinds", "reach"),
    [
        ({"placement": "free"}, (koop.Place, koop.PlaceKey), 17),
        ({"keys_outside": True}, koop.PlaceKey, 7),
    ],
)
def test_the_farthest_cell_that_a_piece_can_reach_has_an_index(rules, kinds, reach):
    gift = {"effects": [scenes.keys(1)]}
    state = scenes.game(hardship=[scenes.keys(2)], pages={0: gift, 2: gift}, **rules)
    if kinds is koop.PlaceKey:
        state = scenes.building(state, "place 0 0,0 0", "place 1 1,0 0", "end")
    state, encoding = farthest(state, kinds)
    assert max(state.view(0).build) == max(encoding.cells) == Hex(reach, 0)
    assert sum(read(encoding, state.view(0))["build"][encoding.cells.index(Hex(reach, 0))][:2]) == 1


def test_too_many_cells_are_refused():
    state = scenes.game(hardship=[scenes.keys(99)], placement="free")
    with pytest.raises(SetupError, match="more than 10,000 cells"):
        encoding_for(state)
    assert len(KoopEncoding(pack=state.pack).cells) == 3


def test_a_big_pack_widens_only_the_bounds():
    state = couple.new_game(4, seed=1, pack=tables.pack(50, 50, 3_000))
    encoding = encoding_for(state)
    assert encoding.observation_size == CoupleEncoding(4).observation_size
    assert encoding.high[encoding.fields["hand"]].tolist() == [3_000] * 5
    named = [state.pack.compromises[int(n) - 1] for n in read(encoding, state.view(1))["hand"]]
    assert named == list(state.view(1).hand)


def test_a_redraw_index_has_a_bit_for_each_slot():
    state = tables.guessed(tables.game(2), "y")
    encoding, view = encoding_for(state), state.view(0)
    assert encoding.decode(view, encoding.actions["redraw"][0b01010]).cards == ("c1", "c3")
    assert encoding.mask(view)[encoding.actions["redraw"]].all()
    # The partner holds four cards until both have drawn.
    assert encoding.mask(state.view(1))[encoding.actions["redraw"]].tolist() == [1] * 16 + [0] * 16


def test_arrays_are_the_callers_own_and_the_layout_is_read_only():
    encoding, view = KoopEncoding(), koop.new_game(2, seed=0).view(0)
    for make in encoding.observe, encoding.mask:
        before = make(view).tolist()
        make(view)[:] = 9
        assert make(view).tolist() == before
    for shared in encoding.low, encoding.high, encoding.fields["dials"], encoding.actions["place"]:
        assert not shared.flags.writeable


@pytest.mark.parametrize("state", [scenes.game(keys_outside=True), tables.game(3, points_to_win=1)])
def test_an_encoding_can_be_pickled(state):
    encoding = encoding_for(state)
    assert read(pickle.loads(pickle.dumps(encoding)), state.view(0)) == read(
        encoding, state.view(0)
    )


@pytest.mark.parametrize(
    "arguments",
    [
        *[{"players": players} for players in (1, 257, True, "3")],
        {"players": 3, "rules": koop.Rules()},
        {"players": 3, "pack": koop.Pack.starter()},
    ],
)
def test_a_bad_argument(arguments):
    with pytest.raises(SetupError, match=list(arguments)[-1]):
        CoupleEncoding(**arguments)


class TestRefusals:
    state = koop.new_game(2, seed=0)

    @pytest.mark.parametrize(
        ("index", "code"),
        [
            *[(index, "not_an_action") for index in (-1, 366, 10**40)],
            *[(index, "wrong_type") for index in (1.0, "1", None, True, np.array([0, 1]))],
        ],
    )
    def test_what_is_no_index(self, index, code):
        with pytest.raises(IllegalAction) as caught:
            KoopEncoding().decode(self.state.view(0), index)
        assert caught.value.code == code

    def test_the_spectator_has_an_empty_mask_and_no_actions(self):
        assert not KoopEncoding().mask(self.state.view(None)).any()
        with pytest.raises(IllegalAction, match="spectator"):
            KoopEncoding().decode(self.state.view(None), 0)

    @pytest.mark.parametrize("action", [koop.Stop(0), koop.Ready(0), koop.KeepNeed(0, "x"), 0])
    def test_only_a_legal_action_has_an_index(self, action):
        with pytest.raises(IllegalAction, match="legal actions"):
            KoopEncoding().encode(self.state.view(0), action)

    @pytest.mark.parametrize(
        ("view", "message"),
        [
            (couple.new_game(4).view(0), "another number of seats"),
            (couple.new_game(3).apply(couple.Join("Di")).view(0), "another number of seats"),
            (tables.game(3).view(0), "another pack"),
            (couple.new_game(3, rules=couple.Rules(max_rounds=1)).view(0), "another set of rules"),
            (state.view(0), "views of its own game"),
            (couple.new_game(3), "views of its own game"),
        ],
    )
    def test_a_view_of_another_table(self, view, message):
        encoding = CoupleEncoding(3)
        for method in encoding.observe, encoding.mask, lambda view: encoding.decode(view, 0):
            with pytest.raises(CardcomicError, match=message):
                method(view)
