"""Picks a character's name out of a heading or a sentence."""

import re

from exchange.adventures.guessing.lines import as_a_name
from exchange.adventures.guessing.vocabulary import CHARACTER

_WORD = r"(?:(?:Mrs?|Ms|Dr|Prof|St|Sgt|Lt|Capt|Rev|[A-Z])\.|[^\W\d_a-z][\w'’-]*+)"
_PROPER = re.compile(
    rf"(?:\b[Tt]he )?(?<![\w'’-]){_WORD}(?: (?:(?:of|the|van|von|de) ){{0,2}}{_WORD}){{0,4}}"
)
_COMMON = re.compile(
    r"\b(?:(?:the )?(?:two|three|four|five|six|\d)|the|an?|each) "
    r"((?:[\w-]+ ){0,2}?[\w-]+)(?= has\b| have\b|\W*$|,)",
    re.I,
)
_OPENERS = re.compile(
    r"(?:(?:If|When|Then|Here|Inside|Meet|Use|Only|But|And|Now|A|An|It|He|She|They|The"
    r"|Each|Two|Three|Four)\b ?)"
)
_BEFORE_A_NAME = re.compile(
    r"^(?:(?:name|stats|villain|appendix \w{1,3}) ?(?::| [-–—] )|stats for |\d{1,2}[.)]) *(?=\S)",
    re.IGNORECASE,
)


def subject_of(lead: str) -> str:
    """Whoever a sentence has named just before their scores."""
    lead = re.sub(
        r"(?:,? (?:who|which))?(?: each| all| both)?(?: (?:has|have|with))?[\s(\[:,–—-]*$", "", lead[-200:]
    )
    sentence = re.split(r"(?<=[a-z]{3}[.!?])(?<!Mrs\.)(?<!Prof\.)\s", lead)[-1]
    names = [(found, _OPENERS.match(found[0])) for found in _PROPER.finditer(sentence)]
    proper = [
        (found.end(), found[0][opener.end() :] if opener and opener[0] != "The " else found[0])
        for found, opener in names
        if not (opener and opener.end() == len(found[0])) and found[0].lower() != "the stars"
    ]
    common = [found[1] for found in _COMMON.finditer(sentence)]
    if proper and (proper[-1][0] == len(sentence) or not common or "," in sentence[proper[-1][0] :][:1]):
        name = re.sub(r"['’]s$", "", proper[-1][1])
    else:
        name = f"The {common[-1]}" if common else ""
    return as_a_name(name[:1].upper() + name[1:])


def name_in(words: str) -> tuple[str, str]:
    """“Old Mabel, Class IV” is a name and a remark."""
    if stated := CHARACTER.fullmatch(words):
        words = stated["name"]
    words = _BEFORE_A_NAME.sub("", words.rstrip(" ([:,–—-"))
    name, *remark = re.split(r",(?! Jr| Sr)| [-–—] |[—:]| (?=\()| (?=Class [IVX\d])", words, maxsplit=1)
    return as_a_name(name), "".join(remark).strip()
