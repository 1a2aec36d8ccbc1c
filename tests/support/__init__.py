"""Helpers for the tests. The fixtures built on them are in tests/conftest.py."""
