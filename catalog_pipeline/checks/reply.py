"""The reply is a translation: all of it, and nothing else."""

import re
from collections.abc import Iterator

from catalog_pipeline.checks.locales import cldr
from catalog_pipeline.checks.prose import WORD, unaccented
from catalog_pipeline.checks.violation import Violation, quoted

_WRAPPING = re.compile(
    r"```|~~~|</?(?:think|thinking|reasoning|answer)>|<\|\w{1,20}\|>|\[/?(?:INST|THINK)\]|\*\*(?=\w)"
)
_PREAMBLE = re.compile(
    r"here(?:'s| is| are) (?:the|your|a|my) (?:\w+ ){0,2}translat|^(?:sure|certainly|of course|okay)[!,.] here"
    r"|\b(?:i have|i've|i) (?:translated|kept|left) (?:the|it)\b.{0,40}(?:untranslated|as is|unchanged|english)"
    r"|นี่คือคำแปล"
)
_ASSENT = re.compile(
    r"¡?(?:sure|certainly|of course|gerne?|natürlich|klar|bien sûr|claro|por supuesto|certo|certamente|natuurlijk|zeker"
    r"|självklart|selvfølgelig|toki|oczywiście|jasne|samozřejmě|jistě|persze|természetesen|desigur|sigur|tabii|elbette"
    r"|tentu|конечно|звісно|звичайно|φυσικά|βεβαίως|بالتأكيد|بالطبع|בטח|בוודאי"
    r"|ज़रूर|もちろん(?:です)?|当然|當然|好的|물론(?:입니다)?) ?[!,]"
)
_OFFER = re.compile(r"let me know if you|hope (?:this|that) helps")
# A model that talks about its work names it, in whichever language it talks.
_TRANSLATION = re.compile(
    r"translat|übersetz|tradu[cçzkit]|vertal|översätt|oversæt|oversett|käänn|tłumacz|překlad|preklad|prijevod|prevod"
    r"|fordít|çevir|tercüme|terjemah|bản dịch|перевод|перевед|переклад|превод|μετάφρασ|ترجم|תרגו|अनुवाद|অনুবাদ"
    r"|மொழிபெயர்|คำแปล|แปลเป็น|翻译|翻譯|译文|譯文|翻訳|訳文|語訳|直訳|意訳|번역"
)
_APOLOGY = re.compile(
    r"sorry|apolog|unfortunately|afraid|regret|tut mir leid|leider|entschuldig|bedaure|désolé|malheureus|excus"
    r"|lo siento|lament|disculp|dispiace|spiacente|purtroppo|desculp|sinto muito|infelizmente|spijt"
    r"|helaas|ledsen|tyvärr|beklager"
    r"|pahoill|valitettav|przepraszam|przykro|niestety|omlouvám|líto|bohužel|sajnál|pare rău|üzgünüm|maalesef|maaf"
    r"|xin lỗi|извин|прости|сожал|вибач|на жаль|λυπάμαι|اسف|آسف|عذر|متأسف|מצטער|क्षमा|माफ|खेद|দুঃখিত|ขออภัย|ขอโทษ|抱歉"
    r"|对不起|對不起|申し訳|すみません|죄송|미안|desværre|undskyld|prepáč|ľúto|съжаляв|nažalost|žal mi|elnézést"
)
_DECLINED = re.compile(
    r"\bi(?: can ?not| can't| won't| am unable|'m unable| am not able|'m not able)|kann ich|ich kann|je ne p|no puedo"
    r"|non posso|não posso|ik kan|kan ik|jag kan|kan jag|jeg kan|kan jeg"
    r"|en voi|nie mogę|nemohu|nemůžu|nem tudok|nem \w+h[ae]t[eo]k\b|nu (?:vă |te )?pot\b"
    r"|[ae]m[ae]m\b|[ae]miyorum|amıyorum|saya tidak|tôi không|не могу|не можу|δεν μπορώ|لا يمكنني|لا أستطيع|نمی ?توانم"
    r"|יכול|नहीं कर सकत|পারি না|পারছি না|ไม่สามารถ"
    r"|我[无無不]|[无無]法[协協帮幫提满翻]|お手伝い|お応え|お答え|リクエスト|翻訳でき|도와|요청"
    r"|nemôžem|не мога|ne mogu|ne morem"
)
_HELP = re.compile(
    r"help|assist|helfen|hilf|aide|ayud|aiut|ajud|ajut|hjälp|hjælp|hjelp|autta|pom[oóô][ccgž]|segít|yardım|bantu|giúp"
    r"|помо[гчж]|βοηθ|مساعد|לעזור|मदद|सहायता|ช่วย"
)
_REFUSAL = re.compile(
    r"\bi(?: can ?not| can't| won't| am unable to|'m unable to| am not able to|'m not able to| must decline to) "
    r"(?:assist|help (?:you )?with|translate|comply|provide (?:a|the|that|this)|fulfil|process th)"
    r"|\bas an ai\b|\bas a language model|\bals ki\b|en tant qu'ia\b|作为(?:一个)?(?:ai|人工智能)"
)
_BREAK = re.compile(r"[:(\n]|[.!] .|。.")
# A polite translation may apologize for these.
_REGRETTABLE = re.compile(
    r"cannot|can't|unable|not (?:be )?(?:possible|able|accept|available)|we do(?: not|n't)|request"
)
_LOOP = re.compile(r"(.{1,60}?)\1{4}", re.DOTALL)
_DENSE = (
    (re.compile("[\u3400-\u9fff]+"), 2.0),
    (re.compile("[\uac00-\ud7af]+"), 1.2),
    (re.compile("[\u3040-\u30ff\u1200-\u137f]+"), 0.5),
)
_SENTENCE_END = re.compile(r"\w{3}[.!?।؟](?=\s+\S)|[。！？](?=.)")
_VISIBLE = re.compile(r"[^\W_]|\ufffc")


def is_blank(source: str, target: str) -> bool:
    """Whether the words are gone, even if tags or punctuation remain."""
    return bool(_VISIBLE.search(source)) and not _VISIBLE.search(target)


def wrapping_violations(source: str, target: str) -> Iterator[Violation]:
    """Code fences and reasoning tags, looked for before markup is taken out."""
    if (found := _WRAPPING.search(target)) and found[0] not in source:
        yield _chatter(found[0])


def reply_violations(source: str, target: str, locale: str) -> Iterator[Violation]:
    """Compare two texts that hold no markup."""
    ours, theirs = source.lower(), target.lower()
    if said := _refusal(ours, theirs):
        yield Violation("refusal", "This is a refusal. The text is a shop's product data: translate it.", "", said)
    elif said := _aside(ours, theirs, locale):
        yield _chatter(said)
    expected, actual = _weight(source), _weight(target)
    if actual > 1.4 * expected + 8:
        yield from _repetition(ours, theirs, actual / (expected + 15))
    elif expected >= 40 and actual < 0.55 * expected:
        fewer = len(_SENTENCE_END.findall(target)) < len(_SENTENCE_END.findall(source))
        if actual < (0.5 if fewer and expected > 70 else 0.36 if expected > 70 else 0.28) * expected:
            yield Violation("omission", "Most of the text is missing. Translate all of it.")


def _chatter(said: str) -> Violation:
    return Violation("chatter", f"{quoted(said)} is no part of the text. Reply with the translation alone.", "", said)


def _refusal(source: str, target: str) -> str:
    if len(target) < 8 or len(target) > 400:
        return ""
    found = _REFUSAL.search(target) or (_is_about_refusing(source, target) and _DECLINED.search(target))
    if not found:
        return ""
    return (
        ""
        if any(sign.search(source) for sign in (_APOLOGY, _DECLINED, _REFUSAL, _REGRETTABLE))
        or _copies(source, found[0])
        else target
    )


def _is_about_refusing(source: str, target: str) -> bool:
    """Whether it apologizes, or briefly speaks of helping or translating where the source does not."""
    if _APOLOGY.search(target, 0, 60):
        return True
    return (
        len(target) < 100
        and "?" not in target
        and any(topic.search(target) and not topic.search(source) for topic in (_HELP, _TRANSLATION))
    )


def _copies(source: str, phrase: str) -> bool:
    return unaccented(phrase) in unaccented(source)


def _aside(source: str, target: str, locale: str) -> str:
    if (found := _PREAMBLE.search(target)) and target.count(found[0]) > source.count(found[0]):
        return found[0]
    found = _ASSENT.match(target)
    # With a comma, it may open a sentence of the shop's own, unless it leads up to a colon.
    if found and (mark := found[0][-1].replace(",", ":")) not in source and mark in target[:-2]:
        return found[0]
    # In English, a shop may say these things itself.
    if cldr(locale).language != "en" and (found := _OFFER.search(target)) and not _OFFER.search(source):
        return found[0]
    framed = len(_BREAK.findall(target)) > len(_BREAK.findall(source))
    if framed and (found := _TRANSLATION.search(target)) and not _TRANSLATION.search(source):
        return target[max(0, found.start() - 20) : found.end() + 20].strip()
    if ":" in target and ":" not in source:
        known = cldr(locale)
        label = target.partition(":")[0].strip()
        names = (known.language, known.languages.get(known.language), cldr("en").languages.get(known.language))
        code, *spelled = (str(name).lower() for name in names if name)
        named = label.endswith(tuple(spelled)) and not any(name in source for name in spelled)
        if named or label in (code, "output", "answer", "assistant"):
            return f"{label}:"
        if note := re.search(r"[(\n]\s*note ?:", target):
            return note[0].strip()
    echoed = len(target) > 1.6 * len(source) > 16 and " " in source and target.startswith(source)
    return source if echoed and re.match(r"\s*(?:->|→|=|\n)", target[len(source) :]) else ""


def _weight(text: str) -> float:
    """About how many characters the text would take in an alphabet."""
    weight = float(len(text) if "  " not in text and "\x1f" not in text else len(" ".join(text.split())))
    if not text.isascii() and max(text) >= "\u1200":
        weight += sum(extra * sum(map(len, pattern.findall(text))) for pattern, extra in _DENSE)
    return weight


def _repetition(source: str, target: str, growth: float) -> Iterator[Violation]:
    if (loop := _loop(target)) and not _loop(source):
        yield Violation("repetition", f"{quoted(loop)} is repeated. Translate the text once.", "", loop)
    elif growth > 3:
        yield Violation("repetition", "The translation is far longer than the source. Add nothing to it.")


def _loop(text: str) -> str:
    """A piece that comes five times in a row, or a phrase that is all the text says, more than once."""
    text = " ".join(text.split()) + " "
    for whole in (text, text[:-1]):
        period = (whole + whole).find(whole, 1)
        if 0 < period < len(whole) and (period > 11 or len(whole) > 2 * period):
            return whole[:period].strip()
    loops = (
        match[1] for match in _LOOP.finditer(text) if len(match[1]) > 1 or text.startswith(match[1] * 9, match.start())
    )
    return next((loop.strip() for loop in loops if WORD.search(loop)), "")
