"""Language identification."""


def seeming_language(text: str) -> str | None:
    """The language that the text seems to be in."""
    import py3langid

    return str(py3langid.classify(text)[0]) if len(text) > 20 else None
