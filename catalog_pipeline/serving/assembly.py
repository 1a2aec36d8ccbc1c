"""Puts a text together from its segments, within its length limit, and says what is left to do."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from catalog_pipeline.checks import check_structure
from catalog_pipeline.hashing import number
from catalog_pipeline.project.prompts import kind_family
from catalog_pipeline.serving.segments import SegmentChooser, Wish
from catalog_pipeline.serving.served import Finding, Part, Served, State, field_finding
from catalog_pipeline.serving.standing import Standing
from catalog_pipeline.store.feeds import Text
from catalog_pipeline.text import Document, Segment
from catalog_pipeline.text.keys import Generation


def segment_kind(text: Text, segment: Segment) -> str:
    return "alt" if segment.attribute else text.kind


@dataclass(slots=True)
class Job:
    text: Text
    document: Document
    generation: Generation
    carried: Mapping[int, str] = field(default_factory=dict)
    wishes: dict[int, Wish] = field(init=False)
    parts: list[Part] = field(init=False)

    def __post_init__(self) -> None:
        text = self.text
        rest = (text.brand, text.source_locale, self.generation)
        self.wishes = {
            at: Wish(segment.text, segment_kind(text, segment), *rest)
            for at, segment in enumerate(self.document.segments)
            if at not in self.carried
        }

    def ask_again(self, sources: Collection[str], note: str, rejections: int) -> None:
        for at, wish in self.wishes.items():
            if wish.source in sources:
                self.wishes[at] = replace(wish, note=note, rejections=rejections)

    def take(self, chosen: Mapping[Wish, Part]) -> None:
        self.parts = [
            chosen[self.wishes[at]] if at in self.wishes else Part("carried", self.carried[at])
            for at in range(len(self.document.segments))
        ]

    def assembled(self) -> str:
        return self.document.assemble([part.output for part in self.parts])

    def shorten(self, lengths: Mapping[int, int], whole_length: int) -> bool:
        """Share the excess among these segments, in proportion to their lengths. False if that cannot help."""
        total = sum(lengths.values())
        room = total - (whole_length - self.text.max_length)
        if room >= total or room < len(lengths):
            return False
        for at, length in lengths.items():
            self.wishes[at] = replace(self.wishes[at], max_length=max(1, length * room // total))
        return True


def assemble_all(jobs: Sequence[Job], chooser: SegmentChooser, *, drafts: bool = True) -> list[Served]:
    """A limit is sent only where the source or a first translation exceeds it, since it keeps a text from reuse.

    Without `drafts`, a text that still needs a segment is not put together.
    """
    limited = [job for job in jobs if job.text.max_length]
    for job in limited:
        job.shorten({at: len(wish.source) for at, wish in job.wishes.items()}, len(job.text.source))
    _choose(jobs, chooser)
    _choose([job for job in limited if _asks_for_less(job)], chooser)
    return [_served(job, chooser, drafts) for job in jobs]


def _choose(jobs: Sequence[Job], chooser: SegmentChooser) -> None:
    chosen = chooser.choose(wish for job in jobs for wish in job.wishes.values())
    for job in jobs:
        job.take(chosen)


def _asks_for_less(job: Job) -> bool:
    if any(part.output is None for part in job.parts):
        return False
    lengths = {at: len(part.output or "") for at, part in enumerate(job.parts) if part.origin == "model"}
    return job.shorten(lengths, len(job.assembled()))


def _served(job: Job, chooser: SegmentChooser, drafts: bool) -> Served:
    text, parts = job.text, job.parts
    needs, findings = [], []
    for at, (_, _, standing) in enumerate(parts):
        if standing and standing.output is None:
            if standing.given_up:
                findings.append(_segment_finding(standing, at))
            else:
                needs.append(standing)
    if needs and not drafts:
        return Served(None, "missing", False, needs=needs)
    whole = all(part.output is not None for part in parts)
    output = job.assembled() if any(part.output is not None for part in parts) else None
    if output is not None:
        disabled = chooser.checker.disabled
        if violations := check_structure(text.source, output, max_length=text.max_length, disabled=disabled):
            if whole:
                findings.append(field_finding(violations, output, number(text.fingerprint, text.kind)))
            output, whole = None, False
    state: State = "missing" if needs and not whole else "needs_review" if findings else "translated"
    return Served(output, state, whole, findings, needs, parts)


def _segment_finding(standing: Standing, at: int) -> Finding:
    """Shows the last reply that had any text."""
    failure = max(standing.failures, key=lambda one: (one.fault == "check", bool(one.output), one.id))
    issue = number(standing.ask.source, kind_family(standing.ask.kind))
    return Finding(json.loads(failure.violations)[0][0], failure.output, failure.violations, issue, at)
