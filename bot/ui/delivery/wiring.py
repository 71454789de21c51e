"""How a panel reaches the rest of its game."""

from collections.abc import Callable

from msgspec import Struct

from bot.games.contract import Action
from bot.store.address import Address
from bot.store.panels import SavedPanel
from bot.tables.runtime import Runtime
from bot.ui.delivery.failures import Undeliverable


class Wiring(Struct, frozen=True):
    address: Address
    runtime: Runtime
    report: Callable[[Action], None]
    on_move: Callable[[SavedPanel | None], None]
    on_failure: Callable[[Undeliverable], None]
