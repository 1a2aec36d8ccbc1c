"""Writes each feed in each locale, and records what it found."""
