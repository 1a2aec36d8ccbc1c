"""Digests of several values at once. Stores keep them, so their encoding must never change."""

from hashlib import sha256

from msgspec.json import encode


def digest(*parts: object) -> bytes:
    """SHA-256 of the parts as a JSON array, so that no two lists of parts run together.

    >>> digest("ab", "c").hex()[:16], digest("a", "bc") == digest("ab", "c")
    ('825825018f58e795', False)
    """
    return sha256(encode(parts)).digest()


def number(*parts: object) -> int:
    """The first 64 bits of the digest, as a database's signed integer."""
    return int.from_bytes(sha256(encode(parts)).digest()[:8], signed=True)
