"""A feed file as bytes or text, and the stream that its translation is written to."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path, PurePath
from typing import BinaryIO, TextIO, cast

from catalog_pipeline.errors import FeedError
from catalog_pipeline.feeds import limits
from catalog_pipeline.feeds.model import FeedOptions

BOM = "\ufeff"
CHUNK = 2**16


class Source:
    def __init__(self, path: Path, name: str, options: FeedOptions, locale: str) -> None:
        self.path, self.name, self.options, self.locale = path, name, options, locale
        self.packed = name.lower().endswith(".gz")
        self.extension = PurePath(name.lower().removesuffix(".gz")).suffix
        self._check_size()

    def error(self, message: str, row: int = 0, unit: str = "row") -> FeedError:
        return FeedError(f"{self.name}, {unit} {row}: {message}" if row else f"{self.name}: {message}")

    def setting(self, **values: object) -> str:
        """The end of a message: the lines to write in catalog.toml."""
        lines = "".join(f"\n    {key} = {toml(value)}" for key, value in values.items())
        return f"in catalog.toml:\n    [feeds.{json.dumps(self.name, ensure_ascii=False)}]{lines}"

    @contextmanager
    def binary(self) -> Iterator[BinaryIO]:
        try:
            with gzip.open(self.path) if self.packed else self.path.open("rb") as file:
                yield cast(BinaryIO, file)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise self.error(f"this is not a whole gzip file ({error}). Pack or copy it again.") from None

    @contextmanager
    def text(self) -> Iterator[TextIO]:
        """Line ends and a UTF-8 byte order mark come through as they are."""
        try:
            with self.binary() as file:
                yield io.TextIOWrapper(file, self.encoding, newline="")
        except UnicodeDecodeError as error:
            raise self.encoding_error(error.object[max(error.start - 12, 0) : error.end + 12]) from None
        except UnicodeError:
            raise self.encoding_error(self.head(12)) from None

    @contextmanager
    def output(self, output: BinaryIO, *, mark: bool = False) -> Iterator[Callable[[str], object]]:
        """Writes text in the feed's encoding, or in UTF-8 where that one cannot hold every language.

        With `mark`, such a change of encoding is announced by a byte order mark.
        """
        with ExitStack() as stack:
            if self.packed:
                output = cast(BinaryIO, stack.enter_context(gzip.GzipFile("", "wb", 6, output, mtime=0)))
            encode = codecs.getincrementalencoder(self.output_encoding)().encode
            if mark and self.output_encoding != self.encoding:
                output.write(codecs.BOM_UTF8)
            yield lambda text: output.write(encode(text))

    @cached_property
    def encoding(self) -> str:
        try:
            encoding = codecs.lookup(io.TextIOWrapper(io.BytesIO(), self.options.encoding).encoding).name
        except LookupError:
            raise self.error(
                f"the encoding {self.options.encoding!r} is unknown. Name one such as utf-8, utf-16, cp1252 or "
                f"shift_jis {self.setting(encoding='cp1252')}"
            ) from None
        # The mark is how our own output of a feed in another encoding declares itself.
        if encoding.startswith("utf-8") or self.head(3) == codecs.BOM_UTF8:
            return "utf-8"
        if not encoding.startswith("utf") and self._is_utf8_beyond_ascii():
            raise self.error(
                f"this file is UTF-8, and reading it as {self.options.encoding} would garble it. "
                f"Change the encoding {self.setting(encoding='utf-8')}"
            )
        return encoding

    @property
    def output_encoding(self) -> str:
        return self.encoding if self.encoding.startswith("utf") else "utf-8"

    def head(self, size: int) -> bytes:
        with self.binary() as file:
            return file.read(size)

    def encoding_error(self, found: bytes) -> FeedError:
        return self.error(
            f"this is not {self.encoding} text: it holds {repr(found)[1:]}. Save it as UTF-8, or name its encoding: "
            "Excel's CSV is often cp1252, and its Unicode Text is utf-16. A workbook's name must end in .xlsx. "
            f"Put the encoding {self.setting(encoding='utf-16' if self.encoding == 'cp1252' else 'cp1252')}"
        )

    def _is_utf8_beyond_ascii(self) -> bool:
        with self.binary() as file:
            try:
                return sum(not text.isascii() for text in codecs.iterdecode(chunks(file), "utf-8")) > 0
            except UnicodeDecodeError:
                return False

    def _check_size(self) -> None:
        size = self.path.stat().st_size
        if size > limits.FILE_BYTES:
            raise self.error(f"the file is larger than the limit of {limits.FILE_BYTES:,} bytes. Split it.")
        if self.packed:
            with self.binary() as file:
                self.check_unpacked(file.seek(limits.unpacked_bytes(size) + 1))

    def check_unpacked(self, size: int) -> None:
        if size > (limit := limits.unpacked_bytes(self.path.stat().st_size)):
            raise self.error(f"it unpacks to more than its limit of {limit:,} bytes. Split it into smaller files.")


def toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(", ", " = "))


def chunks(file: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: file.read(CHUNK), b"")
