"""Lets a second process write half the locales of a large upload, as a second worker would."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from catalog_pipeline.catalog import Catalog, open_catalog
from catalog_pipeline.errors import CatalogError
from catalog_pipeline.publish.publishing import PublishReport, publish
from catalog_pipeline.store import feeds, publications

_WORTHWHILE_BYTES = 50_000_000
"""Of output. For less, starting the process and reading the feed once more take longer than they save."""


def publish_on_two_cores(catalog: Catalog, locales: Sequence[str]) -> PublishReport:
    """The other's half is published here too, which finds its files current, or else meets and reports its error."""
    before = publications.publications(catalog.store)
    new_bytes = sum(
        feed.bytes
        for feed in feeds.stored_feeds(catalog.store)
        for locale in locales
        if (last := before.get((feed.name, locale))) is None or last.at < feed.at
    )
    if new_bytes < _WORTHWHILE_BYTES or len(locales) < 4 or (os.cpu_count() or 1) < 2:
        return publish(catalog, locales)
    theirs, ours = locales[: len(locales) // 2], locales[len(locales) // 2 :]
    # -P keeps the project's folder, which holds other people's files, off the module path.
    command = [sys.executable, "-P", "-m", __name__, str(catalog.project.root), *theirs]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL):
        first = publish(catalog, ours)
    second = publish(catalog, theirs)
    out = catalog.project.folder(catalog.settings.storage.out)
    after = publications.publications(catalog.store)
    written = [out / key[1] / key[0] for key, one in after.items() if key[1] in locales and one != before.get(key)]
    withdrawn = [out / locale / name for name, locale in before.keys() - after.keys()]
    return PublishReport(sorted(written), sorted(withdrawn), first.errors | second.errors)


if __name__ == "__main__":
    with suppress(CatalogError, KeyboardInterrupt), open_catalog(Path(sys.argv[1])) as opened:
        publish(opened, sys.argv[2:])
    os._exit(0)  # The first process is waiting, and nothing is left to clean up.
