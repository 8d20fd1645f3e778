"""A stand-in for Telegram's Bot API on the loopback interface, with its documented limits."""

import json
import struct
import threading
import time
from collections import defaultdict
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from telegram import constants as limits

GROUP = -100


class Refused(Exception):
    pass


def require(condition, description, code=400):
    if not condition:
        raise Refused(code, description)


def units(text):
    return len(text.encode("utf-16-le")) // 2


class BotApi(ThreadingHTTPServer):
    """`second` is how long Telegram's second lasts here."""

    def __init__(self, second):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/bot"
        self.second, self.changed = second, threading.Condition()
        self.updates, self.chats, self.answers, self.refusals = [], defaultdict(list), [], []
        self.started, self.outages, self.polled = {GROUP}, [], 0

    def handle_error(self, request, address):
        """A bot that is shut down hangs up in the middle of a poll."""

    # What people do

    def say(self, user, text, chat=GROUP):
        self.started.add(chat)
        self._post(message=self._message(chat, 0) | {"from": self._user(user), "text": text})

    def press(self, user, message, data):
        press = {"id": "1", "chat_instance": "1", "from": self._user(user), "data": data}
        self._post(callback_query=press | {"message": self._message(user, message["id"])})

    def _post(self, **update):
        with self.changed:
            self.updates.append({"update_id": len(self.updates), **update})
            self.changed.notify_all()

    def _user(self, id):
        return {"id": id, "is_bot": False, "first_name": f"@Person{id}"}

    def _message(self, chat, id):
        kind = "group" if chat == GROUP else "private"
        return {"message_id": id, "date": 1, "chat": {"id": chat, "type": kind}}

    # What the bot may call

    def getMe(self):
        return {"id": 99, "is_bot": True, "first_name": "Bot", "username": "our_bot"}

    def getUpdates(self, timeout, offset="0"):
        with self.changed:
            self.polled = int(offset)
            self.changed.wait_for(lambda: self.updates[int(offset) :], timeout=0.5)
            return self.updates[int(offset) :]

    def sendMessage(self, chat_id, text):
        require(text.strip() and units(text) <= limits.MessageLimit.MAX_TEXT_LENGTH, "bad length")
        return self._deliver(int(chat_id), text=text, buttons=[], photo=None)

    def sendPhoto(self, chat_id, photo, caption="", reply_markup="{}"):
        require(photo.startswith(b"\x89PNG"), "not an image")
        width, height = struct.unpack(">II", photo[16:24])
        require(len(photo) <= limits.FileSizeLimit.PHOTOSIZE_UPLOAD, "photo too large")
        require(width + height <= 10_000 and 1 / 20 <= width / height <= 20, "bad dimensions")
        require(units(caption) <= limits.MessageLimit.CAPTION_LENGTH, "caption too long")
        buttons = self._buttons(reply_markup)
        return self._deliver(int(chat_id), text=caption, buttons=buttons, photo=photo)

    def editMessageReplyMarkup(self, chat_id, message_id, reply_markup):
        message, buttons = self.chats[int(chat_id)][int(message_id)], self._buttons(reply_markup)
        require(buttons != message["buttons"], "message is not modified")
        message["buttons"] = buttons
        return self._message(int(chat_id), int(message_id))

    def answerCallbackQuery(self, callback_query_id, text=""):
        require(units(text) <= limits.CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH, "long")
        self.answers.append(text)
        return True

    def _buttons(self, markup):
        rows, most = json.loads(markup).get("inline_keyboard", []), limits.InlineKeyboardMarkupLimit
        buttons = [(key["text"], key["callback_data"]) for row in rows for key in row]
        require(len(buttons) <= most.TOTAL_BUTTON_NUMBER, "too many buttons")
        require(all(len(row) <= most.BUTTONS_PER_ROW for row in rows), "too wide a row")
        most_data = limits.InlineKeyboardButtonLimit.MAX_CALLBACK_DATA
        require(all(it and 1 <= len(to.encode()) <= most_data for it, to in buttons), "bad button")
        return buttons

    def _deliver(self, chat, **message):
        require(chat in self.started, "bot can't initiate conversation with a user", 403)
        if self.outages:
            raise Refused(self.outages.pop(), "try again")
        # A message a second in a chat, with short bursts, and twenty a minute in a group.
        now, sent = time.monotonic(), self.chats[chat]
        most, seconds = (20, 60) if chat == GROUP else (10, 10)
        require(sum(now - it["at"] < seconds * self.second for it in sent) < most, "flood", 429)
        sent.append(message | {"id": len(sent), "at": now})
        return self._message(chat, len(sent) - 1)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        size, kind = int(self.headers["Content-Length"]), self.headers["Content-Type"]
        if len(body := self.rfile.read(size)) < size:
            return  # The bot was shut down in the middle of an upload.
        if kind and kind.startswith("multipart"):
            form = message_from_bytes(
                f"Content-Type: {kind}\n\n".encode() + body, policy=policy.HTTP
            )
            arguments = {}
            for part in form.iter_parts():
                name, data = (
                    part.get_param("name", header="content-disposition"),
                    part.get_payload(decode=True),
                )
                arguments[name] = data if part.get_filename() else data.decode()
        else:
            arguments = dict(parse_qsl(body.decode()))
        try:
            code, reply = (
                200,
                {"result": getattr(self.server, self.path.split("/")[-1])(**arguments)},
            )
        except Refused as refusal:
            code, description = refusal.args
            self.server.refusals.append(refusal.args)
            reply = {
                "description": description,
                "parameters": {"retry_after": 1} if code == 429 else {},
            }
        data = json.dumps({"ok": code == 200} | reply).encode()
        self.send_response(code)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass
