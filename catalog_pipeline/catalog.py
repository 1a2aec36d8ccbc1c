"""A project with its store open, and the generation that each of its slices is on."""

import gc
import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from catalog_pipeline.errors import ConfigError
from catalog_pipeline.project import Project, load_project
from catalog_pipeline.project.prompts import TEMPLATES, Prompt, read_prompt
from catalog_pipeline.store import feeds, generations, glossary
from catalog_pipeline.store.database import Store
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.store.locks import exclusively
from catalog_pipeline.store.opening import open_store
from catalog_pipeline.text.keys import Generation


class Catalog:
    def __init__(self, project: Project, store: Store) -> None:
        self.project = project
        self.settings = project.settings
        self.store = store
        self._prompts: dict[str, Prompt] = {}

    @cached_property
    def generation(self) -> Generation:
        """The configured one."""
        model = self.settings.model
        options = json.dumps(model.options, sort_keys=True, default=str)
        return Generation(self.settings.prompt_version, model.provider, model.name, options)

    def prompt(self, version: str) -> Prompt:
        """The stored text of a version that was paid for; otherwise its file."""
        if version not in self._prompts:
            text = generations.prompts(self.store).get(version)
            if text is None or not generations.prompt_was_paid_for(self.store, version):
                written = self.project.prompt_text(version)
                text = text if written is None else written
            if text is None and version == "v1":
                text = read_prompt(TEMPLATES / "v1.md")
            if text is None:
                raise ConfigError(
                    f"prompt_version is {version!r}, but there is no prompts/{version}.md. "
                    "Copy the last prompt to that name and edit the copy."
                )
            self._prompts[version] = Prompt(version, text)
        return self._prompts[version]

    def verify(self) -> None:
        """Refuse a broken glossary or an edited prompt before anything is changed."""
        _ = self.project.glossary
        self.prompt(self.settings.prompt_version)
        for version, stored in generations.prompts(self.store).items():
            if self.project.prompt_text(version) not in (None, stored) and self.prompt(version).text == stored:
                raise ConfigError(
                    f"prompts/{version}.md has changed since translations were bought with it. Rename the edited file "
                    "to a new version, such as prompts/<next>.md, and set prompt_version to that; or undo the edit. "
                    f"The store keeps the text of {version}, so its file is not needed."
                )

    def slices(self, locales: Collection[str] | None = None) -> dict[Slice, Generation]:
        """What each slice of today's feeds serves."""
        histories = generations.slice_histories(self.store)
        names = feeds.categories(self.store)
        return {
            (locale, name): histories.get((locale, name), [self.generation])[-1]
            for locale in (self.settings.locales if locales is None else locales)
            for name in names
        }

    def reloaded(self) -> "Catalog":
        """With the settings and glossary as they are now, unless they are broken."""
        with suppress(ConfigError):
            fresh = Catalog(load_project(self.project.root), self.store)
            fresh.verify()
            return fresh
        return self

    def settle(self, locales: Collection[str]) -> dict[Slice, Generation]:
        """Record the prompt and the glossary, start new slices, and roll slices back. Returns `slices`."""
        self.verify()
        exclusively(self.store, ["settle"], lambda _: self._settle(locales))
        return self.slices(locales)

    def _settle(self, locales: Collection[str]) -> None:
        version = self.settings.prompt_version
        if generations.prompts(self.store).get(version) != self.prompt(version).text:
            generations.save_prompt(self.store, version, self.prompt(version).text)
        entries = self.project.glossary.entries
        glossary.record(self.store, {(e.term, e.locale, e.kind, e.brand): e.translation for e in entries})
        generations.save_generation(self.store, self.generation)
        self._start_beside_reused_locales(locales)
        self._move(dict.fromkeys(self._free_moves(locales)))

    def _start_beside_reused_locales(self, locales: Collection[str]) -> None:
        """A new regional slice starts where the translations that it reuses are."""
        histories = generations.slice_histories(self.store) if self.settings.reuse else {}
        for (base, name), history in histories.items():
            new = [(code, name) for code in locales if self.settings.reuse.get(code) == base]
            generations.move_slices(self.store, (one for one in new if one not in histories), history[-1])

    def move(self, slices: Mapping[Slice, Generation]) -> list[Slice]:
        """Move slices to our generation from the ones that they were on, and return those that moved."""
        return exclusively(self.store, ["settle"], lambda _: self._move(slices))

    def _move(self, slices: Mapping[Slice, Generation | None]) -> list[Slice]:
        """A run whose generation is no longer the configured one leaves alone what a later run has moved."""
        on = {one: history[-1] for one, history in generations.slice_histories(self.store).items()}
        disputed = {one for one, expected in slices.items() if on.get(one) != expected}
        outdated = bool(disputed) and self.reloaded().generation != self.generation
        moved = [one for one in slices if not (outdated and one in disputed)]
        generations.move_slices(self.store, (one for one in moved if on.get(one) != self.generation), self.generation)
        return moved

    def _free_moves(self, locales: Collection[str]) -> Iterator[Slice]:
        histories = generations.slice_histories(self.store)
        productive = generations.productive_generations(self.store)
        names = feeds.categories(self.store)
        for one in ((locale, name) for locale in locales for name in names):
            history = histories.get(one, [])
            on = history[-1] if history else None
            # A generation that never gave a translation, such as a misspelt model, is nothing to stay on.
            if on != self.generation and (on is None or self.generation in history or on.id not in productive):
                yield one


@contextmanager
def open_catalog(root: Path) -> Iterator[Catalog]:
    # A run makes millions of small objects and almost no cycles. Looking for them often is wasted time.
    gc.set_threshold(max(gc.get_threshold()[0], 50_000))
    project = load_project(root)
    with closing(open_store(project.database_url, project.root, project.settings.project)) as store:
        yield Catalog(project, store)
