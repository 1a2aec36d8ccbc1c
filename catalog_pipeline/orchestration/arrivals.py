"""Tells when a project's files have changed, and when they have come to rest."""

import time

from catalog_pipeline.errors import StoppedError
from catalog_pipeline.files import file_mark
from catalog_pipeline.hashing import digest
from catalog_pipeline.project import Project

_PATIENCE_SECONDS = 600


def files_mark(project: Project) -> str:
    """Changes when a feed, the settings, the glossary or a prompt is added, changed or removed."""
    # fsspec keeps listings for as long as the process lives.
    if filesystem := getattr(project.folder(project.settings.storage.feeds), "fs", None):
        filesystem.invalidate_cache()
    own = [project.root / "catalog.toml", project.root / "glossary.csv", *sorted(project.root.glob("prompts/*.md"))]
    return digest([(path.name, file_mark(path)) for path in project.feed_files() + own]).hex()[:16]


def wait_for_rest(project: Project, at_rest: str | None) -> None:
    """Return at once if the files are as someone saw them at rest. The schedule, too, may fire during an upload."""
    deadline = time.monotonic() + _PATIENCE_SECONDS + project.settings.schedule.settle_seconds
    while (mark := files_mark(project)) != at_rest:
        if time.monotonic() > deadline:
            raise StoppedError("A feed is still being written. The sensor starts a run once it has been copied.")
        at_rest = mark
        time.sleep(project.settings.schedule.settle_seconds)
