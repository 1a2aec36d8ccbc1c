"""The product's terms in a reviewer's words."""

from babel import Locale

STATES = {
    "needs_review": "Needs review",
    "stale": "Source changed",
    "sample": "Spot check",
    "translated": "Translated",
    "approved": "Approved",
    "missing": "Not yet translated",
    "idle": "Nothing to translate",
}
ACTIONS = {
    "approve": "approved it",
    "edit": "edited and approved it",
    "keep": "kept the source text",
    "reject": "asked for a new translation",
    "hold": "imported a translation that needs a look",
    "undo": "undid a decision",
}
_CHECKS = {
    "sign": "Plus or minus sign",
    "order": "Order of measures",
    "code": "Product code",
    "url": "Web address",
    "markup": "Formatting",
    "chatter": "Stray remarks",
    "refusal": "Refusal as text",
    "refused": "Refused",
    "unreadable": "Unreadable reply",
    "omission": "Text left out",
    "language": "Wrong language",
    "formula": "Spreadsheet formula",
    "length": "Too long",
    "distinct": "Same as another option",
    "unapproved": "Needs approval",
    "draft": "Draft",
} | {state: STATES[state] for state in ("stale", "sample")}


def check_name(check: str) -> str:
    return _CHECKS.get(check, check.capitalize())


def direction(locale: str) -> str:
    """
    >>> [direction(locale) for locale in ("de", "ar-EG", "he")]
    ['ltr', 'rtl', 'rtl']
    """
    return Locale.parse(locale, sep="-").text_direction


def dollars(cost: float | None) -> str:
    return "Unknown" if cost is None else "Under $0.01" if 0 < cost < 0.01 else f"${cost:,.2f}"
