"""The example, through the real client library, against a stand-in for the service."""

import asyncio
import threading
import time
from contextlib import asynccontextmanager, suppress
from functools import partial

import pytest

from cardcomic import couple, koop, render

telegram = pytest.importorskip("telegram")

from examples import telegram_bot  # noqa: E402
from tests.hosting.bot_api import GROUP, BotApi  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore:.*attribute `retry_after`")
SECOND = 0.01


@pytest.fixture
def api(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(telegram_bot, "PAUSE", SECOND)
    rules = couple.Rules(points_to_win=1, write_ins=1)
    monkeypatch.setattr(couple, "new_game", partial(couple.new_game, seed=1, rules=rules))
    monkeypatch.setattr(koop, "new_game", partial(koop.new_game, seed=1))
    # Drawing is slow, so only the first picture is real. Each says whose view it was.
    drawn, png = [], render.png

    def marked(view, **options):
        if drawn:
            return drawn[0][:100] + f"seat {view.player}".encode()
        drawn.append(png(view, **options))
        return drawn[0] + f"seat {view.player}".encode()

    monkeypatch.setattr(render, "png", marked)
    with BotApi(SECOND) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
    assert not [it for it in server.refusals if it[0] == 400]


@asynccontextmanager
async def running(api, folder, locale=None):
    bot = telegram.Bot("99:made-up", base_url=api.url, base_file_url=api.url)
    host = telegram_bot.Host(bot, folder / "telegram.db", locale)
    task = asyncio.create_task(host.run())
    try:
        yield host
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
        host.db.close()


async def until(condition):
    async with asyncio.timeout(30):
        while not (found := condition()):
            await asyncio.sleep(0.005)
    return found


async def handled(api):
    await until(lambda: api.polled == len(api.updates))


async def begun(api, users, game):
    for user in users:
        api.say(user, "/start", chat=user)
        api.say(user, "/join@our_bot")
    api.say(users[0], f"/play {game}")
    await handled(api)


async def keyboard(api, host, user):
    """The newest message to this user that has buttons for the table as it stands."""

    def find():
        stamp = host.tables[GROUP].stamp + " "
        found = [
            it for it in api.chats[user] if it["buttons"] and it["buttons"][0][1].startswith(stamp)
        ]
        return found and found[-1]

    return await until(find)


async def press(api, host, user):
    """Follows the first button of each menu, down to a move."""
    while True:
        message = await keyboard(api, host, user)
        data = message["buttons"][0][1]
        api.press(user, message, data)
        await handled(api)
        if " menu" not in data:
            return message, data


async def play_on(api, host):
    while not (table := host.tables[GROUP]).match.state.is_over:
        await press(api, host, int(table.users[table.match.state.to_move[0]]))


def heard(api, chat):
    return "\n".join(message["text"] for message in api.chats[chat])


@pytest.mark.parametrize(("game", "locale"), [("couple 1", None), ("koop", "de")])
def test_a_game_by_buttons_with_a_restart_and_a_rematch(api, tmp_path, game, locale):
    async def evening():
        async with running(api, tmp_path, locale) as host:
            await begun(api, [1, 2], game)
            await press(api, host, 1)
            api.say(2, "/rules")
            await handled(api)
            before = host.tables[GROUP].match
        async with running(api, tmp_path, locale) as host:
            assert host.tables[GROUP].match == before
            await play_on(api, host)
            over = host.tables[GROUP].match
            ending = render.narrate(over.last_events(None)[-1], over.state.names, locale=locale)
            await until(lambda: ending.replace("@", "＠") in heard(api, GROUP))
            for user in 1, 2:
                await press(api, host, user)
            assert host.tables[GROUP].screen(None).last_result == over.state.result
        return over

    over = asyncio.run(evening())
    for chat, seat in (GROUP, None), (1, 0), (2, 1):
        photos = [message["photo"] for message in api.chats[chat] if message["photo"]]
        assert photos and all(photo.endswith(f"seat {seat}".encode()) for photo in photos)
        assert "@" not in heard(api, chat)
    assert not any(message["buttons"] for message in api.chats[GROUP])
    assert not any(api.answers)
    if over.state.game == "couple":
        unplayed = [
            card.text for card in over.state.view(1).hand if card in over.initial.view(1).hand
        ]
        assert all(text in heard(api, 2) and text not in heard(api, GROUP) for text in unplayed)


def test_an_old_button_is_refused_and_a_typed_card_is_played(api, tmp_path):
    async def evening():
        async with running(api, tmp_path) as host:
            await begun(api, [1, 2], "couple 1")
            api.press(1, *await press(api, host, 1))
            await keyboard(api, host, 2)
            await until(lambda: host.chats[2].stamp == host.tables[GROUP].stamp)
            api.say(2, "write 1 Talk at the table")
            api.say(2, "write 1 <b>Ask</b> @everyone", chat=2)
            api.say(3, "/kick 0")
            api.say(1, "/kick@another_bot 1")
            await handled(api)
            await until(lambda: "<b>Ask</b> ＠everyone" in heard(api, GROUP))
            assert host.tables[GROUP].users == ("1", "2", None)

    asyncio.run(evening())
    assert api.answers[0] == "" != api.answers[1]


def test_news_that_could_not_be_delivered_comes_later(api, tmp_path):
    async def evening():
        async with running(api, tmp_path) as host:
            api.say(1, "/join")
            await handled(api)
            api.outages += [429, 502]
            api.say(1, "/play koop 1")
            await until(lambda: {403, 429, 502} <= {code for code, _ in api.refusals})
            api.say(1, "/start", chat=1)
            await keyboard(api, host, 1)
            await until(lambda: any(message["photo"] for message in api.chats[GROUP]))

    asyncio.run(evening())


def test_an_idle_player_is_timed_out_but_not_for_the_bots_downtime(api, tmp_path, monkeypatch):
    def later(seconds):
        monkeypatch.setattr(telegram_bot, "time", lambda: time.time() + seconds)

    async def evening():
        async with running(api, tmp_path) as host:
            await begun(api, [1, 2], "koop")
            await press(api, host, 1)
        later(10_000)
        async with running(api, tmp_path) as host:
            api.say(1, "/help")
            await handled(api)
            assert host.tables[GROUP].match.action_count == 1
            later(10_001 + telegram_bot.MOVE_SECONDS + 60)
            await until(lambda: host.tables[GROUP].match.action_count == 2)
            (notice,) = host.tables[GROUP].screen(None).notices
            await until(lambda: render.describe(notice).replace("@", "＠") in heard(api, GROUP))

    asyncio.run(evening())


def test_the_stand_in_refuses_what_telegram_would(api):
    async def attempts():
        async with telegram.Bot("99:made-up", base_url=api.url) as bot:
            key = telegram.InlineKeyboardButton("A", callback_data="ü" * 33)
            photo = render.png(couple.new_game(3).view(0))
            for attempt in [
                bot.send_message(GROUP, "x" * 4097),
                bot.send_photo(GROUP, photo, "x" * 1025),
                bot.send_photo(GROUP, photo, reply_markup=telegram.InlineKeyboardMarkup([[key]])),
            ]:
                with pytest.raises(telegram.error.BadRequest):
                    await attempt
            api.second = 60
            with pytest.raises(telegram.error.RetryAfter):
                for _ in range(21):
                    await bot.send_message(GROUP, "x")

    asyncio.run(attempts())
    api.refusals.clear()
