"""A command or press: one first response within 3 seconds, then a token for 15 minutes."""

import time

from tests.standin import shapes
from tests.standin.shapes import ApiError

FIRST_RESPONSE_SECONDS = 3
TOKEN_SECONDS = 15 * 60
MESSAGE, THINKING, UPDATE = 4, 5, 7


class Interaction:
    def __init__(self, user, channel, message):
        self.id = shapes.snowflake()
        self.token = f"secret-token-{self.id}"
        self.user = user
        self.channel = channel
        self.sent = time.monotonic()
        self.answered = None
        self.original = message
        self.follow_ups = []

    def respond(self, body):
        if self.answered:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() > self.sent + FIRST_RESPONSE_SECONDS:
            raise ApiError(404, 10062, "Unknown interaction")
        self.answered = time.monotonic()
        kind, data = body["type"], body.get("data") or {}
        resource = {"type": kind}
        if kind in (MESSAGE, THINKING):
            flags = shapes.LOADING if kind == THINKING else 0
            self.original = self.channel.post(data, self.user, flags)
            resource["message"] = self.original.json
        elif kind == UPDATE:
            resource["message"] = self.edit("@original", data)
        return {"interaction": {"id": str(self.id), "type": 3}, "resource": resource}

    def follow_up(self, body):
        self._require_token()
        if self.original and self.original.json["flags"] & shapes.LOADING:
            return self.edit("@original", body)
        self.follow_ups.append(self.channel.post(body, self.user))
        return self.follow_ups[-1].json

    def edit(self, message_id, body):
        return self.channel.edit(self._message(message_id), body).json

    def delete(self, message_id):
        self.channel.delete(self._message(message_id))

    def _message(self, message_id):
        self._require_token()
        wanted = self.original.id if message_id == "@original" and self.original else message_id
        if not any(
            mine and str(mine.id) == str(wanted) for mine in (self.original, *self.follow_ups)
        ):
            raise ApiError(404, 10008, "Unknown Message")
        return self.channel.message(wanted, by_token=True)

    def _require_token(self):
        if not self.answered:
            raise ApiError(404, 10015, "Unknown Webhook")
        if time.monotonic() > self.sent + TOKEN_SECONDS:
            raise ApiError(401, 50027, "Invalid Webhook Token")
