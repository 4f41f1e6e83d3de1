"""What the notebook and the terminal both do for a student: check saved files, and give hints."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from textwrap import indent

from course_lib import __version__, keeping
from course_lib.checks import catalog
from course_lib.checks.catalog import Entry
from course_lib.classroom import batch, cells, checker
from course_lib.classroom.files import CourseError
from course_lib.classroom.job import Job, fresh_seed
from course_lib.classroom.report import Report, Verdict, printable
from course_lib.classroom.workspace import Workspace
from course_lib.wording import counted


def check(
    workspace: Workspace, entries: Sequence[Entry], seed: int | None = None
) -> Iterator[Report]:
    """Report on the saved answer to each exercise, and remember those on fresh cases."""
    texts = {entry: _saved(workspace, entry) for entry in entries}
    drawn = fresh_seed() if seed is None else seed
    jobs = [Job(entry.name, text, drawn) for entry, text in texts.items() if isinstance(text, str)]
    reports = batch.run_all(jobs)
    for entry, text in texts.items():
        if isinstance(text, str):
            report = next(reports)
        else:
            report = checker.unchecked(entry.name, Verdict.MISSING, str(text))
        if seed is None and report.verdict != Verdict.CHECKER_FAULT:
            place = catalog.of_lesson(entry.lesson).index(entry)
            kept = [_fingerprint(str(text)), place, asdict(replace(report, findings={}))]
            keeping.keep(f"verdict/{entry.name}", kept, root=workspace.root)
        yield report


def standing(workspace: Workspace, entries: Sequence[Entry]) -> dict[Entry, Report]:
    """The latest report on each exercise, in the course's order. Only what changed is checked.

    An exercise's place is remembered too, since finding it loads its checks, which is slow.
    """
    found: dict[Entry, tuple[int, Report]] = {}
    for entry in entries:
        with suppress(TypeError, ValueError, KeyError):
            mark, place, data = keeping.recall(f"verdict/{entry.name}", root=workspace.root)
            if mark == _fingerprint(str(_saved(workspace, entry))):
                found[entry] = int(place), Report.from_data(data)
    if changed := [entry for entry in entries if entry not in found]:
        from course_lib.ga.progress import Progress

        with Progress("Checking your answers") as bar:
            for done, (entry, report) in enumerate(zip(changed, check(workspace, changed)), 1):
                found[entry] = catalog.of_lesson(entry.lesson).index(entry), report
                bar.show(done / len(changed))
    return {e: found[e][1] for e in sorted(found, key=lambda e: (e.lesson, found[e][0]))}


def _saved(workspace: Workspace, entry: Entry) -> str | CourseError:
    try:
        return workspace.read(entry)
    except CourseError as error:
        return error


def _fingerprint(text: str) -> str:
    """Changes with an answer, the release, or any of the checks."""
    return hashlib.sha256(_checks_digest() + text.encode("utf-8", "replace")).hexdigest()


@cache
def _checks_digest() -> bytes:
    files = sorted(catalog.STUBS.parent.rglob("*.py"))
    return hashlib.sha256(b"".join([__version__.encode(), *map(Path.read_bytes, files)])).digest()


def feedback(workspace: Workspace, entry: Entry, report: Report, ask: str) -> str:
    """The lines under a report's headline. `ask` is how this student asks for a hint."""
    notes = [_located(workspace, entry, report), cells.misplaced(workspace, entry)]
    lines = [report.details, *(indent(note, "  ") for note in notes)]
    if report.verdict not in (Verdict.PASSED, Verdict.CHECKER_FAULT, Verdict.MISSING):
        seen = workspace.hints_seen(entry)
        if (left := len(entry.exercise.hints) - seen) > 0:
            lines.append(f"  Stuck? {ask} has {counted(left, 'more hint' if seen else 'hint')}.")
    if workspace.path(entry).is_file():
        lines.append(f"  {workspace.saved(entry)}")
    return "\n".join(filter(None, lines))


def _located(workspace: Workspace, entry: Entry, report: Report) -> str:
    """The place of the mistake, unless the report has named it."""
    failed = (Verdict.PARTLY_RIGHT, Verdict.WRONG, Verdict.CRASHED, Verdict.TIMED_OUT)
    if report.verdict not in failed or entry.is_project:
        return ""
    text = _saved(workspace, entry)
    named = r"NameError|AttributeError|uses `|Look at line(?!.*never used)"
    if not isinstance(text, str) or re.search(named, report.details):
        return ""
    return printable(checker.locate(Job(entry.name, text, report.seed)))


def hints(
    workspace: Workspace, entry: Entry, further: bool = True, again: str = "Ask again"
) -> str:
    """The hints seen so far, and the next one if `further` or if it is the first."""
    every = entry.exercise.hints
    seen = (not further and workspace.hints_seen(entry)) or workspace.take_hint(entry)
    lines = [
        f"Hint {number} of {len(every)}: {indent(hint, '    ').lstrip()}"
        for number, hint in enumerate(every[:seen], start=1)
    ]
    closing = f"{again} for the next one." if seen < len(every) else "There are no more hints."
    return "\n".join([*lines, closing])
