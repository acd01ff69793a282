"""A number or a date as a cell's format shows it. Empty for a format that is not understood."""

import re
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal

_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^]]*]'
_DIGITS = r"[#0?][#0?,]*(?:\.[#0?]*,*)?|\.[#0?]+"
_DATE_CODES = {
    "yyyy": "%Y",
    "yy": "%y",
    "mmmm": "%B",
    "mmm": "%b",
    "mm": "%m",
    "m": "%m",
    "dddd": "%A",
    "ddd": "%a",
    "dd": "%d",
    "d": "%d",
}
_LOCAL_DATE = "mm-dd-yy"  # openpyxl's name for the one that is shown as the reader's system has it


def shown_number(value: float, code: str) -> str:
    sections = re.findall(rf"(?:^|;)((?:{_LITERAL}|[^;])*)", code)
    index = 1 if value < 0 else 2 if value == 0 else 0
    section = sections[index if index < len(sections) else 0]
    tokens = re.findall(rf"{_LITERAL}|{_DIGITS}|.", section)
    places = [token for token in tokens if re.fullmatch(_DIGITS, token)]
    if len(places) != 1 or re.search(r"\[[<>=]", code):  # fractions, exponents and conditions
        return ""
    pattern = places[0].rstrip(",")  # each comma at its end divides by a thousand
    scale = 2 * tokens.count("%") - 3 * (len(places[0]) - len(pattern))
    whole, _, decimals = pattern.partition(".")
    number = Decimal(f"{abs(value):.15g}").scaleb(scale)
    number = number.quantize(Decimal(10) ** -len(decimals), ROUND_HALF_UP, Context(prec=400))
    before, _, after = f"{number:{',' * (',' in whole)}f}".partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    digits = before.zfill(whole.count("0")) + f".{after}" * bool(after)
    sign = "-" * (value < 0 and len(sections) == 1)
    return sign + "".join(digits if x == places[0] else _literal(x) for x in tokens).strip()


def shown_date(value: datetime, code: str) -> str:
    """Only of a day: a time is clear enough as it is stored."""
    tokens = re.findall(rf"(?i){_LITERAL}|y+|m+|d+|.", code.partition(";")[0])
    if code == _LOCAL_DATE or {"h", "s"}.intersection(map(str.lower, tokens)):
        return ""

    def shown(token: str) -> str:
        if token.lower() not in _DATE_CODES:
            return _literal(token)
        return value.strftime(_DATE_CODES[token.lower()]).lstrip("0" * (len(token) == 1))

    return "".join(map(shown, tokens))


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency's sign, and then a locale
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token.strip('"').removeprefix("\\")
