"""Where every command and press is acknowledged, played and answered."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord

from bot.games import moves
from bot.games.contract import Action, Actor, PlayerAction, Refusal, StateT, ViewT
from bot.store.address import Address
from bot.store.errors import StoreError
from bot.ui.controls import Press
from bot.ui.drawing import draw, illustrate
from bot.ui.face import Face, Intent, Viewer
from bot.ui.failures import REQUEST_ERRORS, diagnose
from bot.ui.forms import FORM_VERB, to_modal
from bot.ui.page import Page
from bot.ui.permissions import may_moderate, require_permissions
from bot.ui.places import moment_of
from bot.ui.shared_pages import refusal_page
from bot.ui.stage import Services, Stage
from bot.ui.stages import AnyStage, Stages
from bot.ui.text import lines
from bot.ui.tokens import Token
from bot.ui.words import Words

_SHARED_MOVES: dict[str, type[PlayerAction]] = {
    "join": moves.Join,
    "leave": moves.Leave,
    "resume": moves.Resume,
    "stay": moves.StayHere,
    "call_host": moves.CallHost,
}

log = logging.getLogger(__name__)


def actor_of(user: discord.abc.User, *, is_moderator: bool = False) -> Actor:
    return Actor(user.id, user.display_name, is_moderator)


@dataclass
class Visit:
    """One interaction, and what will be said in answer to it."""

    interaction: discord.Interaction
    token: Token
    actor: Actor
    words: Words
    """In the user's own language."""
    address: Address | None = None
    """What the answer's buttons belong to, if not to the stage's game."""
    stage: AnyStage | None = None
    answer: Page | None = None
    replaces_message: bool = False
    """Whether the answer takes the place of the pressed message, or of "thinking…"."""

    @property
    def where(self) -> str:
        """For the log."""
        if self.stage:
            return f"Game {self.stage.table.address.id}"
        return f"Channel {self.interaction.channel_id}"


class Desk:
    def __init__(
        self, services: Services, stages: Stages, new_seed: Callable[[], int] | None = None
    ) -> None:
        self.stages = stages
        self.tongues = services.tongues
        self.other_presses: dict[str, Callable[[Visit, Press], Awaitable[None]]] = {}
        """Who answers buttons that are not a game's, by their kind."""
        self._runtime = services.runtime
        self._store = services.store
        self._players = services.store.players
        self._look_ups: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.new_seed = new_seed or (lambda: secrets.randbits(62))

    @asynccontextmanager
    async def command(self, interaction: discord.Interaction) -> AsyncIterator[Visit]:
        """Serve a slash command, whose answer only its user sees."""
        thinking = interaction.response.defer(ephemeral=True, thinking=True)
        visit = self._visit(interaction, Token(interaction, thinking, self._runtime))
        visit.replaces_message = True
        async with self._answering(visit):
            yield visit
        # Until it has been answered, a command's token can post nothing else.
        if visit.stage:
            visit.stage.pressed(visit.actor.id, visit.token, is_in_dm=False)

    async def refuse(self, interaction: discord.Interaction, refusal: Refusal) -> None:
        """Answer a command whose first response would otherwise have been something else."""
        async with self.command(interaction):
            raise refusal

    def stage_of(self, visit: Visit) -> AnyStage:
        visit.stage = self.stages.in_channel(visit.interaction.channel_id)
        if visit.stage is None:
            raise Refusal("no_game")
        return visit.stage

    async def speak(
        self, interaction: discord.Interaction, action: Action, echo: Page, *, is_private: bool
    ) -> None:
        """Serve a command that stands in for a typed message, and show what was typed."""
        stage = self.stages.in_channel(interaction.channel_id)
        try:
            if stage is None:
                raise Refusal("no_game")
            stage.table.check(action)
        except Refusal as refusal:
            await self.refuse(interaction, refusal)
            return
        shown = interaction.response.send_message(
            **draw(echo, None).to_post(), ephemeral=is_private
        )
        visit = self._visit(interaction, Token(interaction, shown, self._runtime))
        async with self._answering(visit):
            stage.pressed(visit.actor.id, visit.token, is_in_dm=False)
            await stage.table.submit(action)

    async def open(
        self, visit: Visit, face: Face[StateT, ViewT], new_state: Callable[[int, int], StateT]
    ) -> Stage[StateT, ViewT]:
        """Open a lobby. `new_state` is given a secret seed and the time."""
        interaction = visit.interaction
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("server_only")
        require_permissions(interaction, visit.words)
        self.tongues.learn_player(interaction)
        state = new_state(self.new_seed(), self._runtime.now_ms())
        stage = await self.stages.open(face, interaction.guild_id, interaction.channel_id, state)
        visit.stage = stage
        has_slowmode = getattr(interaction.channel, "slowmode_delay", 0)
        visit.answer = Page(
            lines(
                visit.words("table.opened"), visit.words("table.slowmode") if has_slowmode else ""
            )
        )
        return stage

    async def press(
        self, interaction: discord.Interaction, custom_id: str, values: tuple[str, ...]
    ) -> None:
        if not values and (modal := self._form(interaction, custom_id)):
            await interaction.response.send_modal(modal)
            return
        token = Token(interaction, interaction.response.defer(), self._runtime)
        visit = self._visit(interaction, token)
        async with self._answering(visit):
            press = Press.read(custom_id, values, visit.actor, moment_of(interaction.id))
            if other := self.other_presses.get(press.kind):
                await other(visit, press)
                return
            self.tongues.learn_player(interaction)
            if press.verb == "rematch":
                await self._rematch(visit, press)
                return
            stage = self.stages.of_game(press.game_id)
            is_in_dm = interaction.guild_id is None
            if not stage or not (is_in_dm or interaction.channel_id == stage.room.channel_id):
                raise Refusal("game_over")
            visit.stage, message = stage, interaction.message
            is_in_menu = bool(
                message
                and message.flags.ephemeral
                and not stage.is_private_panel(press.by.id, message.id)
            )
            stage.pressed(press.by.id, token, is_in_dm=is_in_dm)
            visit.answer = await self._play(visit, stage, press)
            if is_in_menu:
                visit.replaces_message = True
                visit.answer = visit.answer or Page(visit.words("table.done"))

    def _form(self, interaction: discord.Interaction, custom_id: str) -> discord.ui.Modal | None:
        """A form has to be the first response, so it is looked for before anything is played."""
        with suppress(Refusal):
            press = Press.read(custom_id, (), actor_of(interaction.user), moment_of(interaction.id))
            stage = self.stages.of_game(press.game_id)
            if stage and stage.face.form and press.verb == FORM_VERB:
                form = stage.face.form(
                    stage.table.view(press.by.id), stage.room_in(self.tongues.of_user(interaction))
                )
                return to_modal(form, custom_id) if form else None
        return None

    async def _play(self, visit: Visit, stage: AnyStage, press: Press) -> Page | None:
        player = press.by.id
        if press.verb in ("show_card", "show_cards"):
            if player not in stage.seats or not stage.seats[player].summon():
                raise Refusal("nothing_to_show")
            return None
        if press.verb in ("cards_here", "cards_by_dm"):
            await self._players.set_prefers_channel(player, press.verb == "cards_here")
            for other in self.stages:
                if player in other.seats:
                    other.seats[player].reconsider()
            return Page(visit.words(f"table.{press.verb}"))
        was_seated = player in stage.seats
        shared = _SHARED_MOVES.get(press.verb)
        intent = (
            Intent(shared(press.by)) if shared else stage.face.interpret(press, stage.table.view())
        )
        if intent.look_up:
            guild_id = stage.table.address.guild_id
            # One at a time in a server, or two channels could deal the same unseen cards.
            async with self._look_ups.setdefault(guild_id, asyncio.Lock()):
                if intent.action:
                    stage.table.check(intent.action)
                intent = await intent.look_up(self._store, guild_id)
                if intent.action:
                    await stage.table.submit(intent.action)
        elif intent.action:
            await stage.table.submit(intent.action)
        if not was_seated:
            stage.pressed(player, visit.token, is_in_dm=False)
        if not intent.menu:
            return None
        viewer = Viewer(player, self._players.prefers_channel(player))
        return stage.face.menu(
            intent.menu, stage.table.view(player), viewer, stage.room_in(visit.words)
        )

    async def _rematch(self, visit: Visit, press: Press) -> None:
        face = self.stages.faces.get(press.kind)
        if face is None or (rematch := face.rematch) is None:
            raise Refusal("stale")
        channel_id = visit.interaction.channel_id or 0
        old = await self.stages.tables.saved_state(face.rules, press.game_id, channel_id)
        if old is None:
            raise Refusal("game_over")
        stage = await self.open(visit, face, lambda *fresh: rematch(old, press.by, *fresh))
        visit.answer = Page(visit.words("table.rematch"))
        stage.pressed(press.by.id, visit.token, is_in_dm=False)

    def _visit(self, interaction: discord.Interaction, token: Token) -> Visit:
        self.tongues.learn_server(interaction)
        server = self._store.servers.of(interaction.guild_id or 0)
        actor = actor_of(interaction.user, is_moderator=may_moderate(interaction, server))
        return Visit(interaction, token, actor, self.tongues.of_user(interaction))

    @asynccontextmanager
    async def _answering(self, visit: Visit) -> AsyncIterator[None]:
        try:
            yield
        except Refusal as refusal:
            visit.answer = refusal_page(refusal, visit.words)
        except StoreError as error:
            log.error("%s: a move could not be saved: %s", visit.where, error)
            visit.answer = Page(visit.words("table.not_saved"))
        except Exception:
            log.exception("%s: an interaction failed", visit.where)
            visit.answer = Page(visit.words("table.trouble"))
        if visit.answer and await visit.token.is_usable():
            await self._send(
                visit, visit.answer, visit.stage.table.address if visit.stage else visit.address
            )

    async def _send(self, visit: Visit, page: Page, address: Address | None) -> None:
        drawing = await illustrate(page, address) if visit.token.may_attach else draw(page, address)
        try:
            if visit.replaces_message:
                await visit.token.edit(None, drawing)
            else:
                await visit.token.post(drawing, is_ephemeral=True)
        except REQUEST_ERRORS as error:
            log.warning("%s: an answer could not be sent: %s", visit.where, diagnose(error))
