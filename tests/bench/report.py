"""A row for each trial, and the figures that sum them up."""

import math

from tests.bench.load import Way

DM_GAMES, PANEL_GAMES, FEW_GAMES = 200, 500, 50

_COLUMNS = {
    "games": lambda o: o.load.games,
    "held": lambda o: "yes" if o.is_held else "no",
    "p50 ms": lambda o: f"{o.percentile_ms(0.5):.1f}",
    "p99 ms": lambda o: f"{o.percentile_ms(0.99):.1f}",
    "guesses": lambda o: len(o.delays_ms),
    "pace": lambda o: f"{o.pace:.0%}",
    "429s": lambda o: o.global_429s,
    "lost": lambda o: o.lost,
    "exempt/s": lambda o: f"{o.spent.exempt / o.spent.seconds:.0f}",
    "req/s": lambda o: f"{o.spent.all_counted / o.spent.seconds:.1f}",
    "req/turn": lambda o: f"{o.requests_per_turn:.1f}",
    "ms/event": lambda o: f"{o.cpu_ms_per_event:.2f}",
    "bot CPU": lambda o: f"{o.spent.bot_cpu / o.spent.seconds:.0%}",
    "stand-in": lambda o: f"{o.spent.stand_in_cpu / o.spent.seconds:.0%}",
    "peak MiB": lambda o: f"{o.peak_rss_mib:.0f}",
}


def _line(label, cells):
    return f"{label:<19}" + "".join(
        f"{cell:>{max(len(title), 5) + 2}}" for title, cell in zip(_COLUMNS, cells, strict=True)
    )


HEADING = _line("", _COLUMNS)


def row(outcome):
    return _line(outcome.load.way.value, (cell(outcome) for cell in _COLUMNS.values()))


def capacity(outcomes, way):
    """The most games that were held, short of any smaller number that was not."""
    tried = [outcome for outcome in outcomes if outcome.load.way is way]
    failed = min((o.load.games for o in tried if not o.is_held), default=math.inf)
    return max((o.load.games for o in tried if o.load.games < failed), default=0)


def summary(outcomes):
    by_load = {(outcome.load.way, outcome.load.games): outcome for outcome in outcomes}
    bare, by_dm = by_load[Way.BASELINE, DM_GAMES], by_load[Way.DM, DM_GAMES]
    few, many = by_load[Way.PANEL, FEW_GAMES], by_load[Way.PANEL, PANEL_GAMES]

    def ratio(share):
        exact = by_dm.percentile_ms(share) / bare.percentile_ms(share)
        return round(exact, 2) if math.isfinite(exact) else None

    return {
        "dm_games": capacity(outcomes, Way.DM),
        "panel_games": capacity(outcomes, Way.PANEL),
        "p50_ratio": ratio(0.5),
        "p99_ratio": ratio(0.99),
        "peak_rss_mib": round(many.peak_rss_mib, 1),
        "cpu_growth": round(many.cpu_ms_per_event / few.cpu_ms_per_event, 2),
        "lost": sum(outcome.lost for outcome in outcomes if outcome is not bare),
        "requests_per_turn": round(by_dm.requests_per_turn, 1),
        "from_dm_games": capacity(outcomes, Way.FROM_DM),
    }
