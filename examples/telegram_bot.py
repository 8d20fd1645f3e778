"""Both games in a Telegram group, with hands and buttons in private. It needs the telegram extra.

python examples/telegram_bot.py TOKEN_FILE [LOCALE]
"""

import asyncio
import json
import re
import sqlite3
import sys
from functools import partial
from pathlib import Path
from time import time
from typing import NamedTuple

from telegram import Bot, InlineKeyboardButton as Key, InlineKeyboardMarkup as Keyboard, Update
from telegram.error import Forbidden, RetryAfter, TelegramError

from cardcomic import CardcomicError, bots, dumps, loads, render
from cardcomic.hosting import Screen, Table

MOVE_SECONDS = 180
PAUSE = 1.0  # Telegram allows a message a second in a chat, and a third of that in a group.
HELP = """Press Start in a private chat with me, and send /join or /join NAME in your group.
Then send /play couple or /play koop there, with a number from 1 to 7 if bots should play too.
At the table: /rules /away /back /leave /undo /stop /rematch /no, and the host's /kick NAME."""


class Chat(NamedTuple):
    """A group, or the private chat of one of its players, and what it was last sent."""

    group: int
    name: str = ""
    cursor: str | None = None
    stamp: str = ""


class Host:
    def __init__(self, bot: Bot, database: Path, locale: str | None = None) -> None:
        database.touch(mode=0o600)  # It holds every secret.
        self.bot, self.locale, self.db = bot, locale, sqlite3.connect(database)
        self.db.execute("CREATE TABLE IF NOT EXISTS kept (kind, id, json, PRIMARY KEY (kind, id))")
        rows = partial(self.db.execute, "SELECT id, json FROM kept WHERE kind = ?")
        self.chats: dict[int, Chat] = {id: Chat(*json.loads(it)) for id, it in rows(["chat"])}
        saved: dict[int, Table] = {id: loads(it, expect=Table) for id, it in rows(["table"])}
        self.tables = {id: table.restart_clock(time()) for id, table in saved.items()}
        self.offset: int = next((offset for _, offset in rows(["offset"])), 0)

    def keep(self, id: int, value: Table | Chat) -> None:
        if isinstance(value, Chat):
            self.chats[id], row = value, ("chat", id, json.dumps(value))
        else:
            self.tables[id] = value.play_bots(bots.StandIn(), now=time())
            row = ("table", id, dumps(self.tables[id]))
        self.db.execute("REPLACE INTO kept VALUES (?, ?, ?)", row)

    async def run(self) -> None:
        running: dict[int | None, asyncio.Task[None]] = {}
        async with self.bot, asyncio.TaskGroup() as tasks:
            while True:
                with self.db:
                    for group, table in list(self.tables.items()):
                        if (later := table.tick(time())) is not table:
                            self.keep(group, later)
                # One task listens, and each chat has its own, so that a slow one holds up no other.
                for id in [None, *(id for id, it in self.chats.items() if it.group in self.tables)]:
                    if id not in running or running[id].done():
                        running[id] = tasks.create_task(self.attempt(id))
                await asyncio.sleep(PAUSE / 4)

    async def attempt(self, id: int | None) -> None:
        """A chat's cursor moves only once its news is delivered, so a failure is tried again."""
        try:
            await (self.listen() if id is None else self.tell(id))
        except TelegramError as error:
            print(f"Chat {id}: {error}", file=sys.stderr)
            await asyncio.sleep(PAUSE * (10 if isinstance(error, Forbidden | RetryAfter) else 1))

    async def listen(self) -> None:
        for update in await self.bot.get_updates(self.offset, timeout=30):
            with self.db:  # An update and its effect are stored together, before anybody is told.
                self.offset = update.update_id + 1
                self.db.execute("REPLACE INTO kept VALUES ('offset', 0, ?)", [self.offset])
                try:
                    reply = self.obey(update)
                except CardcomicError as error:
                    reply = render.describe(error, locale=self.locale)
            if press := update.callback_query:
                await press.answer(render.split(reply, 200)[0] if isinstance(reply, str) else None)
                if isinstance(reply, Keyboard):
                    await press.edit_message_reply_markup(reply)
            elif isinstance(reply, str) and update.effective_chat:
                for piece in pieces(reply, 4096):
                    await update.effective_chat.send_message(piece)

    def obey(self, update: Update) -> str | Keyboard | None:
        user, place, press = update.effective_user, update.effective_chat, update.callback_query
        text = press.data if press else update.message.text if update.message else None
        if not (user and place and text) or (place.id != user.id and not text.startswith("/")):
            return None
        in_group, chat = place.id != user.id, self.chats.get(user.id, Chat(group=0))
        group, stamp, me = place.id if in_group else chat.group, chat.stamp, str(user.id)
        table = self.tables.get(group)
        if press:
            stamp, _, text = text.partition(" ")
        verb, _, rest = text.partition(" ")
        if verb.startswith("/"):  # As in "/kick@our_bot Bo".
            verb, _, addressee = verb[1:].partition("@")
            if addressee.lower() not in ("", self.bot.username.lower()):
                return None
            stamp = table.stamp if table else ""
        idle = table is None or table.match.state.is_over or not table.playing
        if verb == "play" and in_group and idle and (play := re.fullmatch(r"(\w+) ?(\d?)", rest)):
            people = {str(id): it.name for id, it in self.chats.items() if it.group == group != id}
            deal = partial(Table.deal, move_seconds=MOVE_SECONDS, now=time())
            self.keep(group, deal(play[1], people, bots=int(play[2] or 0)))
            self.keep(group, Chat(group))
        elif verb == "join" and in_group:
            name = rest or user.first_name
            if table and not idle:
                self.keep(group, table.send(me, f"join {name}", stamp=stamp, now=time()))
            self.keep(user.id, Chat(group, name))
            return f"{name} is in. Your cards come in private, so press Start there."
        elif verb == "leave" and group == chat.group:
            if table and me in table.users:
                self.keep(group, table.send(me, "leave", stamp=stamp, now=time()))
            self.keep(user.id, Chat(group=0))
        elif table is None or verb in ("start", "help", "play"):
            return HELP
        elif verb == "rules":
            return render.rules(table.screen(None).view, locale=self.locale)
        elif verb == "menu" and press:
            return self.keyboard(table.screen(me), text)
        else:
            self.keep(group, table.send(me, f"{verb} {rest}".strip(), stamp=stamp, now=time()))
        return None

    def keyboard(self, screen: Screen, path: str = "") -> Keyboard:
        labels = render.buttons(screen, path, locale=self.locale)
        return Keyboard([[Key(label, callback_data=data)] for data, label in labels.items()])

    async def tell(self, id: int) -> None:
        """A group hears all public news. A player hears theirs along with each new choice."""
        chat, locale = self.chats[id], self.locale
        if (table := self.tables.get(chat.group)) is None:
            return
        screen = table.screen(None if id == chat.group else str(id), since=chat.cursor)
        if screen.is_urgent or (screen.news and id == chat.group):
            lines = [render.news(screen, locale=locale), render.prompt(screen.view, locale=locale)]
            *earlier, caption = pieces("\n".join(lines), 1024)
            picture = await asyncio.to_thread(render.png, screen.view, narrow=True, locale=locale)
            pause = PAUSE * (3 if id == chat.group else 1)
            for piece in earlier:
                await asyncio.gather(self.bot.send_message(id, piece), asyncio.sleep(pause))
            await self.bot.send_photo(id, picture, caption, reply_markup=self.keyboard(screen))
            with self.db:
                self.keep(id, self.chats[id]._replace(cursor=screen.cursor, stamp=screen.stamp))
            await asyncio.sleep(pause)


def pieces(text: str, limit: int) -> tuple[str, ...]:
    """Plain text, in which no name or card can mention anybody."""
    return render.split(text.replace("@", "\N{FULLWIDTH COMMERCIAL AT}"), limit)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        print(__doc__)
    else:
        token = Path(sys.argv[1]).read_text(encoding="utf-8").strip()
        asyncio.run(Host(Bot(token), Path("telegram.db"), *sys.argv[2:]).run())
