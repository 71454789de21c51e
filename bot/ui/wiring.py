"""How a panel reaches the rest of its game."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.games.contract import Action
from bot.store.address import Address
from bot.store.panels import SavedPanel
from bot.tables.runtime import Runtime
from bot.ui.failures import Undeliverable


@dataclass(frozen=True)
class Wiring:
    address: Address
    runtime: Runtime
    report: Callable[[Action], None]
    on_move: Callable[[SavedPanel | None], None]
    on_failure: Callable[[Undeliverable], None]
