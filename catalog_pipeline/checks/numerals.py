"""The value of a number written in digits."""

import re
import unicodedata
from decimal import Decimal

NUMERAL = re.compile(
    r"""(?=[0-9.¼-¾⅐-⅞])(?:
        (?P<fraction>(?:[0-9]{1,3}[ -]?)?[¼-¾⅐-⅞]
          | (?<!/)(?:[0-9]{1,3}[ -])?[0-9]{1,2}/(?:10|16|32|64|[2-68])(?![0-9]|[/.,][0-9])
          | [1-9][0-9]?分[の之][0-9]{1,2})
      | (?<![A-Z])[1-9][0-9]{0,2}(?:\ [0-9]{3})+(?![0-9])(?:[.,٫][0-9]+)?
      | [0-9]+(?:[.,٫٬][0-9]+|['，،][0-9]{3}(?![0-9]))*[⁰¹²³⁴-⁹]*
      | (?<![\w.,)%"'\x1f])\.[0-9]+(?![0-9]|[.,][0-9])
    )""",
    re.VERBOSE,
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ٬，،])(?:(?:[0-9]{3}\1)*|(?:[0-9]{2}\1)+)[0-9]{3}")
_GROUP_RUN = re.compile(r"[0-9]{1,3}([.,])[0-9]{3}(?:\1[0-9]{3})+")
_MILLIONS = re.compile(r"[0-9](?:[.,][0-9]{3}){2}")
_LAST_MARK = re.compile(r"(.*)([.,٫])([0-9]+)")
_LONGEST = 28


def split_numeral(spelling: str, decimal_mark: str) -> tuple[str, str] | None:
    """The digits before and after the decimal mark, or None if this is no number.

    The locale decides only where both readings are possible, since shops borrow each other's separators.

    >>> [split_numeral(spelling, ",") for spelling in ("1.299", "1,299", "1.5", "1,00,000", "1.100.00")]
    [('1299', ''), ('1', '299'), ('1', '5'), ('100000', ''), None]
    """
    if len(spelling) > _LONGEST:
        return None
    if spelling.isdecimal():
        return spelling, ""
    grouped = _GROUPED.fullmatch(spelling)
    if grouped and (grouped[1] != decimal_mark or spelling.count(decimal_mark) > 1):
        return spelling.replace(grouped[1], ""), ""
    if not (last := _LAST_MARK.fullmatch(spelling)):
        return None
    whole, mark, decimals = last.groups()
    if not whole or whole.isdecimal():
        return whole or "0", decimals
    grouped = _GROUPED.fullmatch(whole)
    return (whole.replace(grouped[1], ""), decimals) if grouped and grouped[1] != mark else None


def may_be_list(spelling: str) -> bool:
    """Three or more groups that are not a round number may be sizes, a colour or a network address.

    >>> [may_be_list(one) for one in ("148,152,156", "192.168.100.200", "1,100,000", "1,234,567", "16,777,216")]
    [True, True, False, False, False]
    """
    if not _GROUP_RUN.fullmatch(spelling) or "000" in spelling or _MILLIONS.fullmatch(spelling):
        return False
    if "." in spelling:
        return True
    groups = [int(group) for group in spelling.split(",")]
    return groups[0] > 99 or max(groups) < 256 or groups[1] < 3 * groups[0]


def numeral_value(spelling: str, decimal_mark: str) -> Decimal | None:
    """None for digits that name something rather than count it, such as `00417` or `1.2.3`."""
    digits = split_numeral(spelling, decimal_mark)
    if digits is None or (digits[0][0] == "0" and len(digits[0]) > 2):
        return None
    return Decimal(".".join(digits))


def fraction_value(spelling: str) -> Decimal | None:
    """None unless the fraction is a proper one.

    >>> [str(fraction_value(spelling)) for spelling in ("1½", "1-3/4", "4分の1", "10/8")]
    ['1.5', '1.75', '0.25', 'None']
    """
    if not spelling[-1].isdecimal():
        spelling = f"{spelling[:-1]} {unicodedata.normalize('NFKC', spelling[-1])}"
    *whole, above, below = map(int, re.findall("[0-9]+", spelling))
    if "分" in spelling:
        above, below = below, above
    return sum(whole) + Decimal(above) / below if 0 < above < below else None
