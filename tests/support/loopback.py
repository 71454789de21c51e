"""Just enough of Discord, on loopback, for the real process to log in and connect."""

import asyncio
import contextlib
import json

from aiohttp import web

USER = {"id": "7", "username": "Gamenight", "discriminator": "0", "avatar": None, "bot": True}

# Points discord.py at the stand-in, then runs the unmodified command.
LAUNCHER = """
import sys, discord.http
discord.http.Route.BASE = sys.argv.pop(1)
from bot.cli import main
sys.exit(main())
"""


def _json(body, status=200):
    # discord.py reads a body as JSON only if its type carries no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class Loopback:
    def __init__(self, token, flags=0):
        self.token = token
        self.flags = flags
        self.commands = []
        self.identified = asyncio.get_running_loop().create_future()
        self.url = ""

    @contextlib.asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.router.add_get("/gateway/", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._api)
        runner = web.AppRunner(app)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    async def _api(self, request):
        if request.headers["Authorization"] != f"Bot {self.token}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        match request.match_info["path"]:
            case "users/@me":
                return _json(USER)
            case "oauth2/applications/@me":
                about = {"id": "42", "name": "Gamenight", "description": "", "icon": None}
                access = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
                return _json({**about, **access, "owner": USER, "flags": self.flags})
            case "applications/42/commands":
                self.commands = await request.json()
                return _json([])
            case "gateway/bot":
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                url = self.url.replace("http", "ws") + "/gateway/"
                return _json({"url": url, "shards": 1, "session_start_limit": limit})
        return _json({"message": "404: Not Found", "code": 0}, 404)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for message in socket:
            if (payload := message.json())["op"] == 2:
                self.identified.set_result(payload["d"])
        return socket
