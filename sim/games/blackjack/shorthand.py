"""A table's rules as players write them: `6D S17 DAS LS`."""

import re
from typing import Any

from sim.core import values

_NO = "(?:n|no ?|no-)"
# The usual term, the key and value that it stands for, and its other spellings.
_TERMS = (
    ("SD", "decks", "1", "(?:single|one)[ -]decks?"),
    ("DD", "decks", "2", "(?:double|two)[ -]decks?"),
    ("INF", "decks", "infinite", "(?:infinite|inf|∞)(?:[ -]?(?:decks?|d))?"),
    ("S17", "soft_17", "stand", "s-17|(?:dealer )?stands? (?:on )?(?:soft|all) 17s?"),
    ("H17", "soft_17", "hit", "h-17|(?:dealer )?hits? (?:on )?soft 17"),
    ("DAS", "double_after_split", "true", "double after splits?"),
    ("NDAS", "double_after_split", "false", f"{_NO}das|no double after splits?"),
    ("DOA", "double_on", "any", "da2|doa2|da|double (?:on )?any(?: (?:two|2)(?: cards)?)?"),
    ("D9", "double_on", "9-11", "d9-11|double (?:on )?9-11"),
    ("D10", "double_on", "10-11", "d10-11|double (?:on )?10-11"),
    ("ES10", "surrender", "early_ten", "es-10|est|early surrender (?:vs?|against) (?:10|ten)"),
    ("ES", "surrender", "early", "esr|early surrender"),
    ("LS", "surrender", "late", "lsr|sur|surr|(?:late )?surrender"),
    ("NS", "surrender", "none", f"{_NO}(?:ls|sr|sur|surr|surrender)"),
    ("RSA", "resplit_aces", "true", "re-?split aces"),
    ("NRSA", "resplit_aces", "false", f"{_NO}rsa|no re-?split aces"),
    ("HSA", "hit_split_aces", "true", "hit split aces"),
    ("NHSA", "hit_split_aces", "false", f"{_NO}hsa|no hit split aces"),
    ("ENHC", "hole_card", "false", "nhc|(?:european )?no[ -]?(?:hole[ -]?card|peek)"),
    ("PEEK", "hole_card", "true", "(?:dealer )?peeks?|hole[ -]?card"),
    *(
        (f"SP{hands}", "split_hands", f"{hands}", f"spl{hands - 1}|split to {hands}(?: hands)?")
        for hands in range(1, 5)
    ),
)
_END = r"(?![\w:.])"
_DECKS = rf"(\d{{1,4}})[ -]?(?:decks?|dks?|d){_END}"
_ODDS = rf"(?:(?:bj|blackjack) ?(?:pays )?)?(\d+(?:\.\d+)?) ?(?::|/|-?to-?) ?(\d+)(?: ?bj)?{_END}"
_BETWEEN = " ,;/|+-"
MOST_CHARACTERS = 500


def read_terms(value: Any) -> dict[str, tuple[str, str]]:
    """For each key that the terms set, the usual term and the key's value."""
    rest = " ".join(word for item in values.items(value) for word in values.text(item).lower().split())
    if len(rest) > MOST_CHARACTERS:
        raise ValueError(f"give at most {MOST_CHARACTERS} characters")
    found: dict[str, tuple[str, str]] = {}
    while rest := rest.replace("–", "-").lstrip(_BETWEEN):
        length, term, key, setting = _first_term(rest)
        if found.setdefault(key, (term, setting))[1] != setting:
            raise ValueError(f"{found[key][0]} and {term} both set {key}; keep one of them")
        rest = rest[length:]
    return found


def read_shorthand(value: Any) -> str:
    return "" if values.is_nothing(value) else " ".join(term for term, _ in read_terms(value).values())


def _first_term(typed: str) -> tuple[int, str, str, str]:
    if decks := re.match(_DECKS, typed):
        return decks.end(), f"{int(decks[1])}D", "decks", str(int(decks[1]))
    if odds := re.match(_ODDS, typed):
        return odds.end(), f"{odds[1]}:{odds[2]}", "blackjack_pays", f"{odds[1]}:{odds[2]}"
    for term, key, setting, spellings in _TERMS:
        if match := re.match(f"(?:{spellings}|{term.lower()}){_END}", typed):
            return match.end(), term, key, setting
    raise ValueError(
        f"{re.split('[ ,;]', typed)[0][:30].upper()!r} is no term for a table's rules; give some of "
        "6D (decks), S17, H17, DAS, NDAS, DOA, D9, D10, LS, ES, ES10, NS, RSA, HSA, ENHC, SP4 (hands) and 6:5"
    )


def or_term(key: str, reads: values.Reads) -> values.Reads:
    """Lets a key take its own term too: `decks: 6D`, `surrender: LS`."""

    def read(value: Any) -> Any:
        try:
            return reads.read(value)
        except ValueError as mistake:
            try:
                ((named, (term, setting)),) = read_terms(values.text(value)).items()
            except ValueError:
                raise mistake from None
            if named != key:
                raise ValueError(f"{term} is a term for {named}; {mistake}") from None
            return reads.read(setting)

    terms = [term for term, named, _, _ in _TERMS if named == key]
    listed = {"enum": list(dict.fromkeys([*reads.schema["enum"], *terms]))} if "enum" in reads.schema else {}
    return values.Reads(read, reads.schema | listed)
