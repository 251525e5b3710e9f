"""Figures and their targets, printed as the tables of docs/performance.md."""

from statistics import quantiles
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    unit: str
    ours: float | str
    base: float | None
    # None only for a language that has no target in `sound_words`.
    target: str | None
    met: bool | None
    group: str = ""

    def cells(self):
        verdict = f"{self.target}{'' if self.met else ': **MISSED**'}" if self.target else "none"
        has_ratio = self.base is not None and not isinstance(self.ours, str)
        return {
            "Group": f"`{self.group}`",
            "What": self.what,
            "Box": self._shown(self.ours),
            "Baseline": "" if self.base is None else self._shown(self.base),
            "Ratio": f"{self.ours / self.base:.2f}" if has_ratio else "",
            "Target": verdict,
        }

    def _shown(self, value):
        if isinstance(value, float):
            decimals = 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0
            value = f"{value:.{decimals}f}"
        return f"{value} {self.unit}".strip()


def p99(values):
    return quantiles(values, n=100, method="inclusive")[-1]


def ratio(what, unit, ours, base, most):
    return Row(what, unit, ours, base, f"ratio at most {most}", ours <= most * base)


def under(what, unit, ours, limit):
    return Row(what, unit, ours, None, f"under {limit} {unit}", ours < limit)


def at_most(what, unit, ours, limit):
    return Row(what, unit, ours, None, f"at most {limit} {unit}", ours <= limit)


def at_least(what, unit, ours, limit):
    return Row(what, unit, ours, None, f"at least {limit} {unit}".strip(), ours >= limit)


def none(what, count):
    return Row(what, "", count, None, "0", count == 0)


def table(title, rows, columns):
    """Prints each row as it comes, and returns whether any missed its target."""
    rule = ("--:" if name in ("Box", "Baseline", "Ratio") else "---" for name in columns)
    print(f"{title}\n\n| {' | '.join(columns)} |\n|{'|'.join(rule)}|", flush=True)
    missed = False
    for row in rows:
        print(f"| {' | '.join(map(row.cells().get, columns))} |", flush=True)
        missed |= bool(row.target) and not row.met
    print()
    return missed
