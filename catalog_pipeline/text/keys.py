"""What identifies a translation: everything that was sent for the segment, and nothing else."""

import json
from dataclasses import dataclass, field
from typing import Any

from catalog_pipeline.hashing import digest, number

Terms = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Generation:
    """
    >>> str(Generation("v2", "openai", "gpt-5", '{"reasoning_effort": "low"}'))
    'v2/openai/gpt-5/reasoning_effort=low'
    """

    prompt_version: str
    provider: str
    model: str
    options_json: str = "{}"
    id: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", number(self.prompt_version, self.provider, self.model, self.options_json))

    def __hash__(self) -> int:
        return self.id

    def __str__(self) -> str:
        options = ",".join(f"{name}={value}" for name, value in self.options.items())
        return "/".join(filter(None, [self.prompt_version, self.provider, self.model, options]))

    @property
    def options(self) -> dict[str, Any]:
        return dict(json.loads(self.options_json))


@dataclass(slots=True, eq=False)
class Ask:
    """A masked segment with all that the model is told about it."""

    source: str
    kind: str
    source_locale: str
    locale: str
    generation: Generation
    terms: Terms = ()
    max_length: int = 0
    note: str = ""
    rejections: int = 0
    """How often a reviewer has sent the field back, so that the same note can be tried again."""
    base: int = field(init=False)
    """Shared by asks that differ only in terms, limit or note. The store is searched by it."""
    key: bytes = field(init=False)

    def __post_init__(self) -> None:
        generation = self.generation
        parts = [self.source, self.kind, self.source_locale, self.locale]
        parts += [generation.prompt_version, generation.provider, generation.model, generation.options_json]
        self.base = number(*parts)
        self.key = digest(*parts, self.terms, self.max_length, self.note, self.rejections)
