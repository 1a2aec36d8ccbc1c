"""Feed files: which ones count, and opening one. Format modules and their libraries load on use."""

import re
from pathlib import Path

from catalog_pipeline.feeds.model import Feed, FeedOptions

VERSION = 2
"""Raised whenever the same file would be read or written differently."""

_NOT_A_FEED = re.compile(
    r"""^(\.|~|\#.*\#$)
    | (~|\.(part|partial|filepart|crdownload|download|opdownload|!qb|aria2|uploading|tmp|temp|te?mp\.\w+
           |sw[a-p]|bak|backup|old|orig|lock|lck|wbk|xlk|md|rst|log|md5|sha1|sha256))$
    | ^(readme|license|licence|changelog|notes)(\.txt)?$
    | ^(thumbs\.db|desktop\.ini|icon\r)$""",
    re.IGNORECASE | re.VERBOSE,
)


def is_feed_name(name: str) -> bool:
    """False for what editors, downloads and operating systems leave beside a feed.

    >>> [is_feed_name(name) for name in ("shop.csv", "shop.pdf", "~$shop.xlsx", "shop.csv.part", "README.md")]
    [True, True, False, False, False]
    """
    return not _NOT_A_FEED.search(name)


def open_feed(path: Path, name: str, options: FeedOptions, source_locale: str) -> Feed:
    """Recognize the file at `path`, which its owner knows as `name`. Raises FeedError."""
    from catalog_pipeline.feeds.recognition import recognize
    from catalog_pipeline.feeds.source import Source

    return recognize(Source(path, name, options, source_locale))
