"""The benchmark's rows, measured only if they are chosen, and printed as Markdown."""

import re
from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Row:
    what: str
    ours: Callable[[], float]
    peer_name: str
    peer: Callable[[], float]
    at_most: float | None = None  # these two bound ours / peer
    at_least: float | None = None
    unit: str = "s"

    def cells(self) -> list[str]:
        ours, peer = self.ours(), self.peer()
        ratio = ours / peer
        target, met = "", None
        if self.at_most is not None:
            target, met = f"≤ {self.at_most:g}", ratio <= self.at_most
        if self.at_least is not None:
            target, met = f"≥ {self.at_least:g}", ratio >= self.at_least
        verdict = {None: "", True: "met", False: "**missed**"}[met]
        figures = [f"{float(f'{value:.3g}'):g} {self.unit}" for value in (ours, peer)]
        return [self.what, figures[0], self.peer_name, figures[1], f"{ratio:.2f}", target, verdict]


def print_table(section: str, rows: list[Row], pattern: str) -> int:
    """Prints the rows whose "section: what" matches, and returns how many there were."""
    chosen = [row for row in rows if re.search(pattern, f"{section}: {row.what}", re.IGNORECASE)]
    if chosen:
        print(f"\n| {section} | Time or size | Against | Its figure | Ratio | Target | |")
        print("|---|--:|---|--:|--:|---|---|")
    for row in chosen:
        print("| " + " | ".join(row.cells()) + " |", flush=True)
    return len(chosen)
