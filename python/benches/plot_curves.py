"""Plots what `ppo.py` has printed. Files with the same name before a dot share a panel.

pip install matplotlib && python python/benches/plot_curves.py curves.svg 1v1.*.txt duel.txt
"""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from pathlib import Path

from matplotlib import pyplot

RESULT = re.compile(r"(\w+) (\d+)-(\d+)-(\d+)")
COLOURS = {"greedy": "tab:green", "pro": "tab:blue"}


def curves(log: str) -> dict[str, list[tuple[float, float]]]:
    """For each opponent, the minutes and the percentage of points. A draw is half a point."""
    points = defaultdict(list)
    for line in log.splitlines():
        for opponent, *counts in RESULT.findall(line):
            won, drawn, lost = map(int, counts)
            percent = 100 * (won + drawn / 2) / (won + drawn + lost)
            points[opponent].append((float(line.split()[0]), percent))
    return points


def main(picture: str, *files: str) -> None:
    runs = [(Path(file).name.split(".")[0], Path(file).read_text("utf-8")) for file in files]
    titles = list(dict.fromkeys(title for title, _ in runs))
    size = (3.4 * len(titles), 3)
    figure, panels = pyplot.subplot_mosaic([titles], figsize=size, layout="constrained")
    for title, log in runs:
        for opponent, points in curves(log).items():
            panels[title].plot(*zip(*points), ".-", color=COLOURS.get(opponent), label=opponent)
    for title, panel in panels.items():
        panel.set(title=title, xlabel="Minutes of training", ylabel="% of points", ylim=(-3, 103))
        lines = {f"against {line.get_label()}": line for line in panel.get_lines()}
        panel.legend(lines.values(), lines)
    with pyplot.rc_context({"svg.fonttype": "none"}):
        figure.savefig(picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
