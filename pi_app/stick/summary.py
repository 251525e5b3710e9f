"""The page on which a take says what will change. Its first screen holds the whole summary."""

from collections import Counter
from collections.abc import Sequence

from pi_app.core.events import CopyStep
from pi_app.core.pages.stick import PAGE_BREAK, ROWS
from pi_app.model.scene import Wording
from pi_app.stick.dialogue import Dialogue, TextRow
from pi_app.stick.take_plan import TakePlan

# The kinds of change under each label. With the row about accents, they fill one screen.
_KINDS = {
    "new": ("names", "lists", "games"),
    "changed": ("lists", "games", "settings", "undone", "back", "seats"),
}


def found_page(plan: TakePlan, backup_faults: Sequence[TextRow], dialogue: Dialogue) -> CopyStep:
    wording, found = dialogue.wording, plan.findings
    rows = [*found.doubts, *backup_faults, *plan.rows]
    summary = _changes(found.counts, wording)
    skipped = found.unlisted + sum(value == wording("skipped") for _, _, value in rows)
    notes = {"faults": skipped, "summary.dropped": found.counts["dropped"]}
    sentences = [wording(key, n=count) for key, count in notes.items() if count]
    if len(rows) <= ROWS:
        # The details fit one screen, so the summary stands above them.
        sentences[:0] = (f"{label}{wording('summary.colon')} {text}." for label, text, _ in summary)
    else:
        if found.accents:
            check = wording("summary.accents", text=found.accents[0])
            files = wording("summary.files", n=len(found.accents))
            summary.insert(0, (wording("summary.check"), check, files))
        rows = [*summary, PAGE_BREAK, *rows]
    detail = " ".join(sentences)
    return dialogue.step("stick-found", wording("found"), detail, rows, ("accept", "cancel"))


def _changes(counts: Counter[str], wording: Wording) -> list[TextRow]:
    rows = []
    for label, kinds in _KINDS.items():
        counted = {kind: n for kind in kinds if (n := counts[f"{label}.{kind}"])}
        if counted:
            text = ", ".join(wording(f"summary.{kind}", n=n) for kind, n in counted.items())
            rows.append((wording(f"summary.{label}"), text, ""))
    return rows
