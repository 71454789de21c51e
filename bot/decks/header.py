"""Find the row that names the columns, and the cards under it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.decks.limits import MAX_COLUMNS
from bot.decks.problems import Cause, DeckError, Notice, Remark
from bot.decks.rows import Row
from bot.decks.vocabulary import Column, column_named, is_keyword

ROWS_SEARCHED = 50
# "Name" or "Carte" with no other label may be just a card, so it is believed only near the top.
_ROWS_SEARCHED_FOR_ONE_LABEL = 5


class Table(NamedTuple):
    columns: dict[int, Column]
    """What each place in a row holds, counting from 0."""
    rows: list[Row]
    header: Row | None = None

    @property
    def name_place(self) -> int:
        return next(place for place, column in self.columns.items() if column is Column.NAME)


def labels(row: Row) -> dict[int, Column]:
    named = enumerate(map(column_named, row.cells[:MAX_COLUMNS]))
    return {place: column for place, column in named if column}


def find_header(rows: Sequence[Row]) -> Row | None:
    for row in rows[:ROWS_SEARCHED]:
        if len(set(labels(row).values())) > 1 and not any(map(is_keyword, row.cells)):
            return row
    top = [row for row in rows[:ROWS_SEARCHED] if not is_comment(row)]
    named = [
        row
        for index, row in enumerate(top[:_ROWS_SEARCHED_FOR_ONE_LABEL])
        if Column.NAME in labels(row).values()
        and (index < 2 or len(row.filled) > 1 or row.line > top[index - 1].line + 1)
    ]
    # The widest, because a title such as "Cards" may stand above "Name,Year".
    return max(named, key=lambda row: len(row.filled), default=None)


def table_under(header: Row, rows: list[Row], notices: list[Notice]) -> Table:
    columns = labels(header)
    _check_columns(header, columns)
    body = []
    for row in rows:
        if row.line < header.line and _has_keywords_in_place(row, columns):
            raise DeckError(Cause.CARD_ABOVE_HEADER, row.line, row.text)
        if row is header:
            continue
        if row.line < header.line or _repeats(columns, row) or is_comment(row):
            notices.append(Notice(Remark.HEADING, row.line, ", ".join(row.filled)))
        else:
            body.append(row)
    notices.extend(_ignored_columns(header, columns, body))
    return Table(columns, body, header)


def is_comment(row: Row) -> bool:
    """A `#` with no space after it belongs to a name, as in "#MeToo"."""
    return len(row.filled) == 1 and row.filled[0].startswith(("# ", "## ", "### "))


def _check_columns(header: Row, columns: dict[int, Column]) -> None:
    if Column.NAME not in columns.values():
        raise DeckError(Cause.NO_NAME_COLUMN, header.line, header.text)
    seen = set()
    for place, column in columns.items():
        if column in seen and column is not Column.ALIASES:
            raise DeckError(Cause.REPEATED_COLUMN, header.line, header.cells[place])
        seen.add(column)


def _has_keywords_in_place(row: Row, columns: dict[int, Column]) -> bool:
    places = (place for place, column in columns.items() if column in (Column.KIND, Column.SIDE))
    return len(row.filled) > 1 and any(is_keyword(row.cell(place)) for place in places)


def _repeats(columns: dict[int, Column], row: Row) -> bool:
    """Two files pasted end to end have a second header."""
    return all(column_named(row.cell(place)) is column for place, column in columns.items())


def _ignored_columns(header: Row, columns: dict[int, Column], body: list[Row]) -> list[Notice]:
    first_filled: dict[int, Row] = {}
    for row in body:
        for place, cell in enumerate(row.cells):
            if cell and place not in columns:
                first_filled.setdefault(place, row)
    notices = []
    for place, row in sorted(first_filled.items()):
        shown = header if header.cell(place) else row
        notices.append(Notice(Remark.COLUMN_IGNORED, shown.line, shown.cell(place), str(place + 1)))
    return notices
