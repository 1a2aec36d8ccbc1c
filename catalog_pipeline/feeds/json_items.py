"""Streaming the items of a JSON list or of JSON Lines, and finding the place of each value in an item."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple, NoReturn, TextIO

from catalog_pipeline.feeds import limits
from catalog_pipeline.feeds.columns import key
from catalog_pipeline.feeds.source import BOM, CHUNK, Source
from catalog_pipeline.feeds.usual_names import RULES, WRAPPERS

_SPACE = re.compile(rf"[ \t\r\n{BOM}]*")
_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*+:)?|[{}\[\]]|[^\s,{}\[\]"]++', re.DOTALL)
# Numbers stay text, and a raw tab or line break in a string is no reason to refuse a file.
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)


class Leaf(NamedTuple):
    path: str
    """The keys that lead to it, joined by points; lists do not count."""
    in_list: bool
    start: int
    end: int
    token: str

    @property
    def is_string(self) -> bool:
        return self.token[0] == '"'

    @property
    def value(self) -> str:
        return _string(self.token) if self.is_string else "" if self.token == "null" else self.token


def _string(token: str) -> str:
    if "\\" not in token:
        return token[1:-1]
    # Half an emoji, left by a program that shortened the text, is no character.
    return str(DECODER.decode(token)).encode(errors="ignore").decode()


def leaves(text: str) -> Iterator[Leaf]:
    """The strings, numbers and constants of valid JSON. Raises RecursionError past the limit of nesting.

    >>> [(leaf.path, leaf.value) for leaf in leaves('{"id": 1.50, "images": [{"alt": "Cap"}]}')]
    [('id', '1.50'), ('images.alt', 'Cap')]
    """
    outer: list[tuple[str, bool]] = []
    container = path = ""
    in_list = False
    for match in _TOKEN.finditer(text):
        if match[2]:
            path = f"{container}.{_string(match[1])}" if container else _string(match[1])
        elif (token := match[0]) in ("{", "["):
            outer.append((container, in_list))
            if len(outer) > limits.NESTING:
                raise RecursionError
            container, in_list = path, in_list or token == "["
        elif token in ("}", "]"):
            container, in_list = outer.pop()
            path = container
        else:
            yield Leaf(path, in_list, match.start(), match.end(), token)


def quote(text: str) -> str:
    # Some readers of JSON Lines also break lines at these.
    return re.sub("[\x85\u2028\u2029]", lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(text, ensure_ascii=False))


class Item(NamedTuple):
    line: int
    before: str
    """Everything since the previous item."""
    text: str
    label: str = ""
    """For a member of an object, its key and colon as they are written."""

    @property
    def key(self) -> str:
        return _string(self.label.rpartition(":")[0].rstrip()) if self.label else ""


class Layout(NamedTuple):
    """The keys under which a file's one object holds many objects."""

    lists: list[str]
    keyed: dict[str, int]
    """Objects that hold products under their ids, and how many more of those than of other values."""


class JsonScanner:
    """Reads a file once, by one of its public methods."""

    def __init__(self, source: Source, file: TextIO) -> None:
        self._source, self._file = source, file
        self._held, self._at, self._line = "", 0, 1
        self._kept = 0
        """Where the text starts that no item has been given yet."""

    @property
    def rest(self) -> str:
        """What follows the last item, once all have been read."""
        return self._held[self._kept :]

    def layout(self) -> Layout:
        """Empty unless the file is one object."""
        layout = Layout([], {})
        if self._peek() == "{":
            self._survey("", layout)
        return Layout([], {}) if self._peek() else layout._replace(lists=list(dict.fromkeys(layout.lists)))

    def _survey(self, path: str, layout: Layout, depth: int = 1) -> bool:
        """Notes the collections in an object, and returns whether it is a product itself."""
        is_product, holds_list, balance = False, False, 0
        for name, _ in self._keys(depth):
            inner = f"{path}.{name}" if path else name
            if self._peek() == "{":
                balance += 1 if self._survey(inner, layout, depth + 1) and key(name) not in WRAPPERS else -1
            elif self._peek() == "[":
                if "{" in {self._item().text[0] for _ in self._members("]")}:
                    layout.lists.append(inner)
                    holds_list = True
            else:
                balance -= self._item().text != "null"
            is_product = is_product or key(name) in RULES
        if balance > 0 and not (is_product or holds_list):
            layout.keyed[path] = balance
        return is_product

    def items(self, path: str | None) -> Iterator[Item]:
        """The items of the list or object under this key; without a key, those of the outermost list, or the lines."""
        if path is None and self._peek() != "[":
            while self._peek():
                yield self._item()
            return
        yield from self._walk("", path or "")
        if self._peek():
            self._malformed("more follows the end of the data", self._at)

    def _walk(self, path: str, wanted: str, depth: int = 1) -> Iterator[Item]:
        if self._peek() == "[":
            for _ in self._members("]"):
                if path == wanted:
                    yield self._item()
                else:
                    self._value()
        elif self._peek() == "{":
            for name, start in self._keys(depth):
                if path != wanted:
                    yield from self._walk(f"{path}.{name}" if path else name, wanted, depth + 1)
                elif self._peek() == "{":
                    item = self._item()
                    yield item._replace(before=item.before[:start], label=item.before[start:])
                else:
                    self._value()
        else:
            self._value()

    def _keys(self, depth: int) -> Iterator[tuple[str, int]]:
        """Each key of an object, and how far past the previous item it starts. The caller reads its value."""
        if depth > limits.NESTING:
            self.refuse_nesting(self._line_at(self._at))
        for _ in self._members("}"):
            if self._peek() != '"':
                self._malformed("expecting a key in double quotes", self._at)
            start = self._at - self._kept
            name = _string(self._value())
            self._expect(":")
            yield name, start

    def _members(self, closing: str) -> Iterator[None]:
        self._at += 1
        if self._peek() != closing:
            yield
            while self._peek() == ",":
                self._at += 1
                yield
        self._expect(closing)

    def _item(self) -> Item:
        text = self._value()
        start = self._at - len(text)
        item = Item(self._line_at(start), self._held[self._kept : start], text)
        self._line, self._kept = self._line_at(self._at), self._at
        return item

    def _value(self) -> str:
        self._peek()
        while True:
            try:
                end = DECODER.raw_decode(self._held, self._at)[1]
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or error.pos > len(self._held) - 16
                if not (cut_short and self._read_more()):
                    self._malformed(error.msg.lower().removesuffix(" starting at"), error.pos)
            except RecursionError:
                self.refuse_nesting(self._line_at(self._at))
            else:
                if end < len(self._held) - 2 or not self._read_more():  # A number may go on in the next chunk.
                    text, self._at = self._held[self._at : end], end
                    return text

    def _peek(self) -> str:
        while True:
            if space := _SPACE.match(self._held, self._at):
                self._at = space.end()
            if self._at < len(self._held) or not self._read_more():
                return self._held[self._at : self._at + 1]

    def _expect(self, sign: str) -> None:
        if self._peek() != sign:
            self._malformed(f"expecting {sign!r}", self._at)
        self._at += 1

    def _read_more(self) -> bool:
        if (size := len(self._held) - self._kept) > limits.RECORD_CHARACTERS:
            message = f"a value is longer than the limit of {limits.RECORD_CHARACTERS:,} characters. Shorten it."
            raise self._source.error(message, self._line_at(self._at), "line")
        if more := self._file.read(max(CHUNK, size // 2)):
            self._held, self._at, self._kept = self.rest + more, self._at - self._kept, 0
        return bool(more)

    def _line_at(self, at: int) -> int:
        return self._line + self._held.count("\n", self._kept, at)

    def _malformed(self, cause: str, at: int) -> NoReturn:
        raise self._source.error(
            f"this is not valid JSON ({cause}). If the file was cut off, export it again; "
            "otherwise remove any comment, and any comma after a last item.",
            self._line_at(at),
            "line",
        ) from None

    def refuse_nesting(self, line: int) -> NoReturn:
        message = f"values are nested deeper than the limit of {limits.NESTING}. Flatten them."
        raise self._source.error(message, line, "line") from None
