"""Whole evenings: people come, go, idle and propose while the clock runs and the host restarts."""

import pickle

from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cardcomic import IllegalAction, couple, dumps, koop, loads, render
from cardcomic.hosting import Table

USERS = [f"user:{number}" for number in range(7)]
COMMANDS = ["away", "bot", "back", "leave", "undo", "stop", "rematch", "no", "skip"]
SECONDS = 10
dice = st.integers(0, 999)
rules = st.builds(
    couple.Rules,
    points_to_win=st.sampled_from([1, 3]),
    max_rounds=st.sampled_from([2, None]),
    redraw=st.sampled_from(["cooperative", "always"]),
    judging=st.sampled_from(["judge", "vote"]),
    write_ins=st.integers(0, 1),
    hand_size=st.sampled_from([3, 5]),
)


def one_of(options, roll):
    return options[roll % len(options)]


class Evening(RuleBasedStateMachine):
    """Keeps its own account of who has which name, and of how much each user has been told."""

    @initialize(seats=st.integers(1, 5), bots=st.sets(st.integers(1, 4)), rules=rules, seed=dice)
    def open(self, seats, bots, rules, seed):
        if seats == 1:
            state = koop.new_game(2, seed=seed)
        else:
            state = couple.new_game(seats, seed=seed, rules=rules)
        users = [None if seat in bots else USERS[seat] for seat in range(len(state.names))]
        self.table, self.now = Table.open(state, users, move_seconds=SECONDS), 0
        self.names = {user: name for user, name in zip(users, state.names, strict=True) if user}
        self.stamps, self.kicked, self.new_names = [self.table.stamp], set(), 0
        self.cursors, self.told = {}, {}

    def become(self, table):
        old, new = self.table.match, table.match
        is_rematch = new.initial != old.initial
        assert (table.stamp != self.stamps[-1]) == (is_rematch or new.state.turn != old.state.turn)
        if table.stamp != self.stamps[-1]:
            assert table.stamp not in self.stamps and len(table.stamp.encode()) <= 16
            self.stamps.append(table.stamp)
        notices = table.screen(None, since=self.table.screen(None).cursor).notices
        for back_to in [notice.at for notice in notices if notice.kind == "undone"]:
            self.told = {user: min(count, back_to) for user, count in self.told.items()}
        if is_rematch:
            self.told = {}
        self.table = table

    def send(self, user, text):
        try:
            self.become(self.table.send(user, text, stamp=self.table.stamp, now=self.now))
        except IllegalAction as error:
            assert render.describe(error, locale="de")
            return False
        return True

    def playing(self):
        away = self.table.screen(None).away
        return [user for user in self.names if self.table.seat(user) not in away]

    @rule(rolls=st.lists(dice, min_size=1, max_size=12))
    def play(self, rolls):
        for roll in rolls:
            if not (to_move := self.table.match.state.to_move):
                return
            seat = one_of(to_move, roll)
            view = self.table.match.state.view(seat)
            action = one_of(view.legal_actions(), roll)
            if getattr(view, "may_write", False) and roll % 2:
                action = couple.WriteIn(seat, action.card, "stop")
            if view in self.table.bot_views:
                self.become(self.table.play_bot(action, stamp=self.table.stamp, now=self.now))
            elif user := self.table.users[seat]:
                assert self.send(user, action.token)

    @rule(user=st.sampled_from(USERS), verb=st.sampled_from(["join", "rename"]))
    def take_a_name(self, user, verb):
        self.new_names += 1
        if self.send(user, f"{verb} Guest {self.new_names}"):
            assert user not in self.kicked
            self.names[user] = f"Guest {self.new_names}"

    @rule(roll=dice, text=st.sampled_from(COMMANDS))
    def command(self, roll, text):
        user = one_of([*self.names, "a stranger"], roll)
        if self.send(user, text) and text == "leave":
            del self.names[user]

    @precondition(lambda self: self.table.host)
    @rule(seat=st.integers(0, 5), verb=st.sampled_from(["away", "bot", "kick"]))
    def host(self, seat, verb):
        users = self.table.users
        if self.send(self.table.host, f"{verb} {seat}") and verb == "kick" and users[seat]:
            del self.names[users[seat]]
            self.kicked.add(users[seat])

    @rule(kind=st.sampled_from(["undo", "undo", "stop", "rematch"]))
    def all_agree(self, kind):
        stamp = self.table.stamp
        for user in self.playing():
            if self.table.stamp == stamp and not self.send(user, kind):
                return
        assert not self.playing() or self.table.stamp != stamp

    @rule(seconds=st.sampled_from([3, SECONDS, SECONDS, 10**6, -5]))
    def wait(self, seconds):
        self.now += seconds
        self.become(self.table.tick(self.now))
        assert self.table.deadline is None or self.table.deadline > self.now

    @precondition(lambda self: len(self.stamps) > 1)
    @rule(roll=dice)
    def press_an_old_button(self, roll):
        for user in self.names:
            if action := self.table.screen(user).view.default_action():
                stamp = one_of(self.stamps[:-1], roll)
                try:
                    self.table.send(user, action.token, stamp=stamp, now=self.now)
                except IllegalAction as error:
                    assert error.code == "stale"
                else:
                    raise AssertionError("An old stamp was taken.")

    @rule()
    def restart(self):
        again = loads(dumps(self.table), expect=Table)
        assert again == self.table == pickle.loads(pickle.dumps(again))
        assert again.screen(USERS[0]) == self.table.screen(USERS[0])
        self.table = again

    @rule(user=st.sampled_from(USERS))
    def look(self, user):
        match = self.table.match
        screen = self.table.screen(user, since=self.cursors.get(user))
        events = match.events(self.table.seat(user), self.told.get(user, 0))
        if self.told.get(user) == 0:
            events = events[len(match.initial.opening_events(None)) :]
        assert screen.events == events and screen.from_start == (user not in self.told)
        assert all(render.narrate(item, screen.view.names) for item in screen.news)
        assert b"user:" not in pickle.dumps(screen)
        self.cursors[user], self.told[user] = screen.cursor, match.action_count

    @invariant()
    def each_user_sees_their_own_seat_or_none(self):
        state, cursor = self.table.match.state, self.table.screen(None).cursor
        for user in USERS:
            seat = state.names.index(self.names[user]) if user in self.names else None
            assert self.table.seat(user) == seat
            assert self.table.screen(user, since=cursor).view == state.view(seat)

    @invariant()
    def somebody_can_move_or_the_table_waits_for_a_person(self):
        table, playing = self.table, self.playing()
        state, proposal = table.match.state, table.screen(None).proposal
        people = {table.seat(user) for user in playing} & {*state.to_move}
        assert (table.deadline is not None) == bool(proposal if state.is_over else people)
        assert table.screen(None).is_paused == (not playing and not state.is_over)
        bots = {view.player for view in table.bot_views}
        assert bots == ({*state.to_move} - people if playing else set())
        assert state.is_over == (not state.to_move)
        assert not state.is_over or state.result.ending != "abandoned" or state.game == "koop"
        assert {*table.playing} == {*playing}
        assert not playing or table.host in playing
        assert proposal is None or (proposal.agreed and proposal.awaited)


TestEvening = Evening.TestCase
TestEvening.settings = settings(settings(), stateful_step_count=40)
