"""Markdown tables, and the marked places in the manual that hold them."""

import re
from collections.abc import Iterable, Sequence

# Each row of the README's table: its label, and the table and row of figures that it repeats.
HEADLINES = [
    ("`hoshi playout`, games a second on two cores", "playouts", "Games a second, every core"),
    ("The same with `--policy tactical`", "tactical", "Games a second, every core"),
    ("One thread over a classic scalar board, AVX-512", "playouts", "Over the yardstick, AVX-512"),
    ("The same on AVX2", "playouts", "Over the yardstick, AVX2"),
    ("Environment steps a second from Python, one core", "environment", "`hoshi` layout, AVX-512"),
]
HEADLINE_COLUMNS = ["9×9", "19×19"]


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |".replace("|  |", "| |") for line in lines)


def number(value: float) -> str:
    """Rounded to two significant digits, as the third differs from run to run."""
    rounded = float(f"{value:.2g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def times(ratio: float) -> str:
    return f"{ratio:.{2 if ratio < 1 else 1 if ratio < 20 else 0}f}×"


def duration(seconds: float) -> str:
    units = ((1, "s"), (1e-3, "ms"), (1e-6, "µs"))
    scale, unit = next((pair for pair in units if seconds >= pair[0]), (1e-9, "ns"))
    return f"{number(seconds / scale)} {unit}"


def _place(page: str, name: str) -> re.Match[str]:
    found = re.search(rf"<!-- figures: {name} -->\n(.*?)<!-- end -->", page, re.S)
    if not found:
        raise LookupError(f"the page has no place marked '<!-- figures: {name} -->'")
    return found


def replace(page: str, name: str, text: str) -> str:
    start, end = _place(page, name).span(1)
    return f"{page[:start]}{text}\n\n{page[end:]}"


def read_table(page: str, name: str) -> dict[str, dict[str, str]]:
    """The cells of a marked table, by the labels of their row and column."""
    header, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]]
        for line in _place(page, name)[1].strip().splitlines()
    )
    return {row[0]: dict(zip(header[1:], row[1:], strict=True)) for row in rows}


def update_readme(readme: str, figures: str) -> str:
    """Copies the headline figures from the page of figures, as far as it has them."""
    rows = [
        [label, *(cells[column] for column in HEADLINE_COLUMNS)]
        for label, name, row in HEADLINES
        if (cells := read_table(figures, name).get(row))
    ]
    return replace(readme, "headlines", table(["", *HEADLINE_COLUMNS], rows))
