"""Where a block may be cut. A missed cut costs a few tokens and a wrong one spoils a sentence, so doubt means no."""

import re
from functools import lru_cache

import sentencex  # type: ignore[import-untyped, unused-ignore]

from catalog_pipeline.text.measures import MEASURE
from catalog_pipeline.text.wording import has_words

STOPS = ".!?।؟۔։።"
WIDE_STOPS = "。！？"
CLOSERS = "\"'”’“»)\\]」』）"

_ENDING = re.compile(rf"(?:(?<!\.)[{STOPS}]|([{WIDE_STOPS}]))[{CLOSERS}]{{0,3}}$")
_BRACKET = re.compile('[(（「『«“„"]')
_OPEN_QUOTATION = re.compile(r"""(?:(?<!\S)"(?=\w)|[“„](?=\w))[^"“”„]*+$""")
_BRACKET_PAIRS = ("()", "（）", "「」", "『』", "«»")
_ENUMERATOR = re.compile(r"\(?[0-9]{1,2}\.")

# `Lining: Brushed fleece with mesh panels`, `Flex: 7/10`. A value of one or two words needs its label: `Fit: Slim`.
_LABEL = re.compile(r" ?[A-ZÀ-ÞА-Я][\w/-]{1,30}+(?: [\w/&-]{1,30}+){0,3}+ ?:")
_VALUE = re.compile(r"[-+]?[0-9][-+/%x×0-9 ]*+$|[A-ZÀ-ÞА-Я0-9](?:\S*+ ){1,6}?(?:[^\W\d]{2}\S*+ )[^\W\d]{2}")
# A code that begins with a digit may be a measure, such as `12V`, whose unit some locales write their own way.
_CODE = re.compile(r"[A-Z][A-Z_-]*+[0-9][A-Z0-9_-]*+")

# What shops abbreviate, beyond the titles and months of general-purpose lists.
_ABBREVIATIONS = re.compile(
    r"""(?:appro?x|appr|apx|art|asst|avg|bros|cap|cat|circ|co|corp|cu|deg|dept|dia|diam|dim|dims|ea|esp|est|etc|excl?
    |ext|feat|fig|fl|ft|gal|ht|inc|incl|int|lbs?|ltd|max|med|mfg|mfr|min|misc|mod|mt|no|nos|opt|orig|oz|pat|pcs?|pkg?
    |pt|qt|qty|rec|ref|reg|req|sq|st|std|ste|temp|vol|vs|wt|yds?
    |abb|abm|bspw|bzgl|bzw|ca|einschl|empf|evtl|exkl|gem|ggf|gr|inkl|lt|ltr|mind|mio|mwst|nr|od|sog|stk|tlg|usw|versch|zzgl
    |env|réf|dimens|aprox|máx|mín|núm|uds?|cód|cod|lungh|largh|afm|evt|ong|resp|ok|szt|tzw|np|wym
    |арт|вкл|макс|мин|ок|прибл|шт)\.""",
    re.VERBOSE,
)

# The gender of these pronouns comes from the sentence before, so the same words translate differently elsewhere.
_REFERS_BACK = {
    language: re.compile(rf"(?:{words})\b")
    for language, words in {
        "en": "It|Its|They|Their",
        "de": "Er|Es|Sie|Seine?[mnrs]?",
        "fr": "Ils?|Elles?|Son|Sa|Ses|Leurs?",
        "es": "Sus?",
        "it": "Esso|Essa",
        "nl": "Hij|Ze|Zij",
        "pt": "Eles?|Elas?",
        "sv": "Den|Det",
        "ru": "Он[аои]?",
    }.items()
}

# German capitalizes every noun, so a capital after a stop proves little: `ital. Kaffeebohnen`.
_GERMAN_OPENER = re.compile(
    r"(?:D(?:e[mnrs]|ie|as|ies\w*|a[bdmnrz]\w+|ank|urch)|Eine?[mnrs]?|Unser\w*|Ihre?|Wir|Mit|Für|Bei|Auch|So|Sehr|Nur)\b"
)
_GERMAN_NOUN = re.compile(r"[A-ZÄÖÜ][\w-]{4,}\.")
# A shorter word that stands alone before a stop may be an abbreviation.
_WHOLE_WORD = re.compile(r"(?:[^\W\d]{6,}|[^\W\d]+-[^\W\d]{5,})[.!]")
_ORIGIN = re.compile(r"\b[Mm]ade in (?:the )?U\.(?:S\.A|K)\.$")
_HEADING_WORDS = 12


def is_heading(text: str) -> bool:
    """A short line without a final stop, such as a title. Stops inside it are more likely abbreviations."""
    return len(text.split(None, _HEADING_WORDS)) <= _HEADING_WORDS and not _ENDING.search(text[-5:])


def ends_sentence(before: str, after: str, spaced: bool, language: str) -> bool:
    """Whether a sentence ends between two stretches of visible text; `before` is the sentence so far.

    >>> [ends_sentence(before, "Made in Italy.", True, "en") for before in ("Pure wool.", "Wool, approx.", "1.")]
    [True, False, False]
    """
    if before.endswith(":"):
        return bool(_LABEL.fullmatch(before)) and _needs_no_label(after)
    ending = _ENDING.search(before[-5:])
    if not ending or not after or _inside_brackets(before):
        return False
    if ending[1]:
        return ending.end(1) == ending.end() and after[0] not in CLOSERS
    words, following = before.rsplit(None, 2), after.split(None, 1)
    if not spaced or not following or (len(words) < 2 and not _WHOLE_WORD.fullmatch(before.strip())):
        return False
    if _ENUMERATOR.fullmatch(words[-1]) and (language != "en" or words[-2][-1] in ",:;"):
        return False
    if (pronouns := _REFERS_BACK.get(language)) and pronouns.match(after):
        return False
    first = following[0].lstrip("\"'“‘„«¿¡")[:1]
    if not first.isalnum() or first.islower():
        return False
    if language == "en" and _ORIGIN.search(before[-20:]):
        return following[0][0].isupper()
    return _is_full_stop(words[-1][-30:], following[0][:30], language)


def _needs_no_label(value: str) -> bool:
    return bool(_VALUE.match(value) or MEASURE.fullmatch(value) or (_CODE.fullmatch(value) and not has_words(value)))


@lru_cache(maxsize=16384)
def _is_full_stop(word: str, following: str, language: str) -> bool:
    """Only these two words decide, so that an edit elsewhere in the block moves no cut."""
    last = re.split(r"[^\w.]|[0-9]", word.lower())[-1]
    if _ABBREVIATIONS.fullmatch(last) or (last.count(".") > 1 and len(last) < 4 * last.count(".")):
        return False
    if language == "de" and word[-1] == "." and not (_GERMAN_OPENER.match(following) or _GERMAN_NOUN.fullmatch(word)):
        return False
    if following[0].isdigit() and last in ("in.", "cm.", "mm.", "kg."):
        return False
    sample = f"xxx {word} {following} xxx".encode(errors="replace").decode()
    return bool(len(sentencex.segment(language, sample)[0].split()) == 2)


def _inside_brackets(text: str) -> bool:
    if not _BRACKET.search(text):
        return False
    return bool(_OPEN_QUOTATION.search(text)) or any(
        text.count(opening) > text.count(closing) for opening, closing in map(tuple, _BRACKET_PAIRS)
    )
