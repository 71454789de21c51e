"""One message that converges on the newest page, with one request in flight at a time."""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.games.contract import Action, Moment
from bot.games.moves import Delivered, Undelivered
from bot.store.games import Address
from bot.store.panels import SavedPanel
from bot.tables.runtime import Runtime
from bot.ui.drawing import MAX_CONTENT, draw
from bot.ui.failures import Cause, Undeliverable
from bot.ui.page import Note, Page
from bot.ui.places import Place, Posted, moment_of
from bot.ui.text import lines
from bot.ui.tokens import Token

# With its keyboard open, a phone shows about this many short messages.
BURIED_UNDER = 4
MAX_NOTES = 50
RETRY_AFTER_MS = 30_000
MAX_TIMED_RETRIES = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wiring:
    """How a panel reaches the rest of its game."""

    address: Address
    runtime: Runtime
    report: Callable[[Action], None]
    on_move: Callable[[SavedPanel | None], None]
    on_failure: Callable[[Undeliverable], None]


class Panel:
    def __init__(self, place: Place, wiring: Wiring, *, calm_ms: int) -> None:
        """`calm_ms` is the least time before a redraw that could be done without."""
        self.is_watched = True
        """Whether a ticker is worth a request that counts against Discord's limit."""
        self._place = place
        self._wiring = wiring
        self._calm_ms = calm_ms
        self._wanted: Page | None = None
        self._shown: Page | None = None
        self._posted: Posted | None = None
        self._token: Token | None = None
        self._notes: deque[Note] = deque()
        self._later_messages: deque[int] = deque(maxlen=2 * BURIED_UNDER)
        self._earlier_messages: deque[int] = deque(maxlen=8)
        self._stand_in_id = 0
        self._drawn_ms = self._posted_ms = 0
        self._must_post = False
        self._failed: Page | None = None
        self._retry_ms = 0
        self._retries_by_itself = False
        self._failures = 0
        self._is_working = False
        self._wakes_ms: int | None = None

    @property
    def message_id(self) -> int | None:
        return self._posted.message_id if self._posted else None

    def has_posted(self, message_id: int) -> bool:
        """Is this the panel's message, or one of its last few?"""
        return message_id == self.message_id or message_id in self._earlier_messages

    def restore(self, saved: SavedPanel) -> None:
        self._posted, self._shown = Posted(saved.message_id), Page(scene=saved.scene)

    def show(self, page: Page | None) -> None:
        self._wanted = page
        self._kick()

    def withdraw(self) -> None:
        """Take the page away and leave nothing behind, since it is now shown elsewhere."""
        if self._shown:
            self._shown = replace(self._shown, leftover=None)
        self.show(None)

    def say(self, note: Note) -> None:
        if len(self._notes) < MAX_NOTES:
            self._notes.append(note)
            self._kick()
        elif note.ticket is not None:
            self._wiring.report(Undelivered(note.ticket))

    def lend(self, token: Token) -> None:
        """Offer the token of an interaction made in this place."""
        is_mine = self._posted is not None and token.message_id == self._posted.message_id
        if self._posted and is_mine:
            self._posted.token = token
        # Follow-ups show as replies to the pressed message, so prefer one that will stay.
        will_stay = is_mine and self._shown is not None and not self._shown.is_sticky
        if self._place.is_ephemeral or will_stay or (is_mine and self._token is None):
            self._token = token
        self._failed = None

    def resurface(self, *, always: bool = False) -> None:
        """Post the page again at the bottom, unless it is there already."""
        self._must_post = always or self._depth() > 0
        self.try_again()

    def try_again(self) -> None:
        """Someone has acted, and may have mended whatever made the last redraw fail."""
        self._failed = None
        self._kick()

    def notice_message(self, message_id: int) -> None:
        if message_id not in self._later_messages:
            self._later_messages.append(message_id)
        self._kick()

    def notice_deletion(self, message_id: int) -> None:
        with suppress(ValueError):
            self._later_messages.remove(message_id)
        if message_id == self.message_id:
            self._posted = None
            self._kick()

    def _depth(self, stand_in_id: int = 0) -> int:
        """How many messages have come since the panel's own, or since its stand-in."""
        mine = self.message_id
        return sum(other > max(mine, stand_in_id) for other in self._later_messages) if mine else 0

    def _kick(self) -> None:
        if not self._is_working and (self._notes or self._is_due()):
            self._is_working = True
            self._wiring.runtime.spawn(self._work())

    def _kick_at(self, due_ms: int) -> None:
        async def wake() -> None:
            self._wakes_ms = None
            self._kick()

        if self._wakes_ms is None or due_ms < self._wakes_ms:
            self._wakes_ms = due_ms
            self._wiring.runtime.call_at(due_ms, wake)

    def _is_due(self) -> bool:
        page, shown, posted = self._wanted, self._shown, self._posted
        now_ms = self._wiring.runtime.now_ms()
        if page is None:
            return posted is not None
        if page == self._failed and now_ms < self._retry_ms:
            if self._retries_by_itself:
                self._kick_at(self._retry_ms)
            return False
        if posted is None or shown is None or self._must_post:
            return True
        if page.scene != shown.scene or _is_news(page, shown) or not page.looks_like(shown):
            return True
        is_lost = page.is_sticky and self._depth(self._stand_in_id) >= BURIED_UNDER
        if page.ticker == shown.ticker and not is_lost:
            return False
        if not self.is_watched and not (posted.token and posted.token.is_fresh):
            return False
        calm_ms = (self._posted_ms if is_lost else self._drawn_ms) + self._calm_ms
        if now_ms < calm_ms:
            self._kick_at(calm_ms)
        return now_ms >= calm_ms

    async def _work(self) -> None:
        try:
            while self._notes or self._is_due():
                if self._notes:
                    await self._say_notes()
                elif self._wanted:
                    await self._redraw(self._wanted)
                else:
                    self._move_to(None, None)
        finally:
            self._is_working = False

    async def _say_notes(self) -> None:
        """Notes that piled up behind a slow request go out as one message."""
        notes = [self._notes.popleft()]
        room = MAX_CONTENT // 2 - len(notes[0].text)
        while self._notes and (room := room - len(self._notes[0].text) - 1) >= 0:
            notes.append(self._notes.popleft())
        tickets = [note.ticket for note in notes if note.ticket is not None]
        drawing = draw(Page(lines(*(note.text for note in notes))), None)
        try:
            posted = await self._place.post(drawing, self._token)
        except Undeliverable as failure:
            for ticket in tickets:
                self._wiring.report(Undelivered(ticket))
            self._wiring.on_failure(failure)
        else:
            if notes[-1].stands_in:
                self._stand_in_id = posted.message_id
            self.notice_message(posted.message_id)
            for ticket in tickets:
                self._wiring.report(Delivered(ticket, moment_of(posted.message_id)))

    async def _redraw(self, page: Page) -> None:
        is_news = self._shown is None or _is_news(page, self._shown)
        try:
            at = await self._edit(page) or await self._post(page)
        except Undeliverable as failure:
            self._failed, self._retry_ms = page, self._wiring.runtime.now_ms() + RETRY_AFTER_MS
            self._failures += 1
            is_outage = failure.cause is Cause.OUTAGE
            self._retries_by_itself = is_outage and self._failures <= MAX_TIMED_RETRIES
            self._wiring.on_failure(failure)
            return
        self._failed, self._failures = None, 0
        self._drawn_ms = self._wiring.runtime.now_ms()
        if is_news and page.ticket is not None:
            self._wiring.report(Delivered(page.ticket, at))

    async def _edit(self, page: Page) -> Moment | None:
        """Redraw in place, or return None when it takes a new message."""
        posted, shown = self._posted, self._shown
        if posted is None or shown is None or page.scene != shown.scene or self._must_post:
            return None
        # A new card must not go unseen above even one newer message.
        if self._depth() >= (1 if _is_news(page, shown) else BURIED_UNDER):
            return None
        try:
            at = await self._place.edit(posted, draw(replace(page, calls=()), self._wiring.address))
        except Undeliverable as failure:
            if failure.cause in (Cause.MESSAGE_GONE, Cause.NO_TOKEN):
                return None
            raise
        self._shown = page
        return at

    async def _post(self, page: Page) -> Moment:
        self._must_post = False
        if not page.is_sticky and not self._place.is_ephemeral:
            self._token = None  # What outlasts a token must be an ordinary message.
        is_new_scene = self._shown is None or page.scene != self._shown.scene
        drawing = draw(page if is_new_scene else replace(page, calls=()), self._wiring.address)
        posted = await self._place.post(drawing, self._token)
        self._posted_ms = self._wiring.runtime.now_ms()
        self._move_to(posted, page)
        return moment_of(posted.message_id)

    def _move_to(self, posted: Posted | None, page: Page | None) -> None:
        old, old_page = self._posted, self._shown
        self._posted, self._shown = posted, page
        if old and old_page:
            self._earlier_messages.append(old.message_id)
            is_over = page is None or page.scene != old_page.scene
            leftover = old_page.leftover if is_over and not self._place.is_ephemeral else None
            self._wiring.runtime.spawn(self._retire(old, leftover))
        self._wiring.on_move(SavedPanel(posted.message_id, page.scene) if posted and page else None)

    async def _retire(self, old: Posted, leftover: Page | None) -> None:
        try:
            if leftover:
                await self._place.edit(old, draw(leftover, self._wiring.address))
            else:
                await self._place.delete(old)
        except Undeliverable as failure:
            log.debug("Game %d: an old message stays: %s", self._wiring.address.id, failure)


def _is_news(page: Page, shown: Page) -> bool:
    return page.ticket is not None and page.ticket != shown.ticket
