"""Making the simulated Discord misbehave."""

import asyncio
import contextlib
import fnmatch

import discord
from simcord.actors import _component_interaction
from simcord.backend.models import Overwrite

from bot.demo.screen import controls_of, label_of, messages_in, text_of


@contextlib.asynccontextmanager
async def held_back(world, order=list):
    """Hold the gateway's events, then deliver them all at once in the given order."""
    backend = world.env.backend
    held, live = [], backend.subscribers[:]
    backend.subscribers[:] = [lambda *event: held.append(event)]
    try:
        yield
    finally:
        backend.subscribers[:] = live
    for event in order(held):
        for feed in live:
            feed(*event)
    await world.env.settle()


@contextlib.contextmanager
def slow(world, pattern, *, before=0, after=0):
    """Delay the matching requests' delivery (`before`), or only their return (`after`)."""
    transports = (world.bot.http, world.env._webhook_adapter)
    for transport in transports:
        transport.request = _delayed(world, transport.request, pattern, before, after)
    try:
        yield
    finally:
        for transport in transports:
            del transport.request


def _delayed(world, request, pattern, before, after):
    async def delayed(route, *args, **kwargs):
        is_slow = fnmatch.fnmatch(route.url, f"*{pattern}*")
        if is_slow and before:
            await world.park(asyncio.sleep(before))
        result = await request(route, *args, **kwargs)
        if is_slow and after:
            await world.park(asyncio.sleep(after))
        return result

    return delayed


def dm_path(player):
    return f"/channels/{player.member.user.dm_channel.id}/messages"


def close_dms(world, player):
    world.env.inject_error("*", dm_path(player) + "*", status=403, code=50007, times=None)


def mend(world):
    world.env.backend.faults.clear()


async def deny(world, channel, **permissions):
    denied = discord.Permissions(**permissions).value
    overwrite = Overwrite(target_id=world.env.backend.bot_user.id, type=1, allow=0, deny=denied)
    world.env.backend.set_overwrite(channel.id, overwrite)
    await world.env.settle()


def add_moderator(world, name="Mod"):
    role = world.guild.create_role(name, permissions=discord.Permissions(manage_messages=True))
    return world.add_player(name, role)


def attached(world, message):
    (file,) = message.attachments
    return world.env.backend.cdn.get(file["url"])


async def press_id(player, custom_id, *values):
    """Press a button that has since gone, as a client that is lagging behind can."""
    data = {"custom_id": custom_id, "component_type": 3 if values else 2, "values": list(values)}
    message = next(m for m in reversed(player.in_channel()) if not m.is_ephemeral)
    return await _component_interaction(player.member, message, data)


def answer(result):
    """What the bot said in private, in answer to a press or a command."""
    message = result.followups[-1] if result.followups else result.response
    assert message.ephemeral
    return text_of(message._message)


def public(world, channel=None):
    """What the bot has said for all to see."""
    bot_id = world.env.backend.bot_user.id
    messages = messages_in(world.env, (channel or world.channel).id)
    return [m for m in messages if not m.is_ephemeral and m.author_id == bot_id]


def public_text(world, channel=None):
    return "\n".join(map(text_of, public(world, channel)))


def latest(world, channel=None):
    return text_of(public(world, channel)[-1])


def labels(message):
    return [label_of(control) for control in controls_of(message)]


def counted_requests(world):
    """The requests so far that count against Discord's global limit."""
    exempt = ("/interactions/", "/webhooks/")
    return [r for r in world.env.http_requests if not r.path.startswith(exempt)]
