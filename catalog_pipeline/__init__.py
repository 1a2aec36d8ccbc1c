"""Translate shop catalogs with an LLM."""
