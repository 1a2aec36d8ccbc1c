"""The review page: a thin caller of the core, for translators and shop staff."""
