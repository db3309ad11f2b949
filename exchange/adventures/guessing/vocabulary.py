"""What the words of a heading say about the text beneath it."""

import re
from enum import Enum, auto

_COUNT = r"(?:\d{1,3}[a-z]?|[ivx]{1,5}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_AFTER = r"(?:\s*+[:：.)–—-]++\s*+|\s++(?=(?-i:[A-Z\"“(]))|$)"
# “Scene 2: The ride”, “ACT ONE”.
COUNTED = re.compile(
    r"(?P<word>scene|encounter|event|room|area|location|act|part|chapter|episode|day|night)"
    rf"\s++#?(?P<count>{_COUNT}){_AFTER}(?P<name>.*)",
    re.IGNORECASE,
)
DIVISIONS = ("act", "part", "chapter", "episode", "day", "night")
NUMBERED = re.compile(r"(?:[A-Z]?\d{1,3}(?:\.\d{1,2})?[a-z]?|[IVX]{2,4}|[A-Z])(?:[.):]|\s[-–—:])\s")
HANDOUT = re.compile(
    r"(?P<label>(?:players?['’]?s? )?hand-?out(?![a-z])"
    rf"(?:\s*+(?:#|no\.? ?)?(?P<count>{_COUNT}|[a-z])\b)?){_AFTER}(?P<name>.*)",
    re.IGNORECASE,
)
CHARACTER = re.compile(
    r"(?:(?P<extra>npc|extra)|ghost|monster|spook)(?: \d{1,3}| stats| stat block| card| profile)?"
    r"(?: ?[:：] ?| [-–—] )(?P<name>.+)",
    re.IGNORECASE,
)
PLACE = re.compile(
    r"\b(?:room|hall|hallway|attic|cellar|basement|kitchen|office|lobby|library|roof|yard|street|floor|shop"
    r"|house|garden|stairs|corridor|crypt|tower|vault|finale|showdown|climax|bust|fight|battle)$",
    re.IGNORECASE,
)
# Scenes that stand before and after the numbered ones.
UNNUMBERED = re.compile(
    r"(?:the )?(?:prologue|epilogue|interlude|finale|climax|conclusion|aftermath|wrap(?:ping)?[ -]up)\b.*",
    re.IGNORECASE,
)
_APPENDIX = re.compile(rf"appendix(?: (?:{_COUNT}|[a-z])\b)?\W*+(?=\w)|{NUMBERED.pattern}", re.IGNORECASE)
_ADJECTIVES = (
    r"(?:(?:the|a|our|new|main|major|minor|key|other|important|notable|supporting|adventure|scenario|gm"
    r"|gms|ghostmaster|ghostmasters|player|players|possible|available|optional|game|plot|story|brief"
    r"|quick) )*"
)


class Subject(Enum):
    PEOPLE = auto()
    GHOSTS = auto()
    HANDOUTS = auto()
    PLACES = auto()
    BACKGROUND = auto()
    READ_ALOUD = auto()
    CLUES = auto()
    # Section of whatever scene it is in.
    DETAIL = auto()


_WORDS = {
    Subject.PEOPLE: (
        "npcs?|cast(?: of characters| list)?|dramatis personae|(?:non ?player )?characters|people|extras"
        "|whos who|suspects|witnesses|(?:npc |character )?(?:stats|stat ?blocks?|statistics)|personalities"
        "|pre ?gen(?:s|erated \\w+)|allies|friends|bystanders|roster|humans|persons of interest"
    ),
    Subject.GHOSTS: (
        "ghosts?|spooks|spirits|monsters|creatures|bestiary|entities|villains|antagonists|adversaries"
        "|enemies|opposition|foes|spectres|specters|apparitions|phantoms|paranormal entities"
        "|(?:ghost|monster) (?:stats|cards|stat ?blocks?)"
    ),
    Subject.HANDOUTS: "hand ?outs|props",
    Subject.PLACES: (
        "locations|places|rooms|areas|scenes|encounters|events|asides|pages|(?:room|map|area|location) key"
        "|keyed (?:locations|areas|rooms)|adventure|scenario|appendix|appendices"
    ),
    Subject.BACKGROUND: (
        "background|back ?story|introduction|intro|overview|synopsis|summary|premise|plot|history|credits"
        "|(?:table of )?contents|licen[cs]e|legal|copyright|acknowledge?ments|foreword|preface|index|notes?"
        "|about(?: this adventure| the author)?|what(?:s| is) (?:really )?going on|story so far|truth"
        "|(?:running|using|how to (?:run|use)) (?:the|this) (?:adventure|scenario|module|game)|timeline"
        "|house rules|fee|pay(?:ment)?|rewards?|awards?|brownie points|comments|maps?|afterword"
        "|open game licen[cs]e.*|hooks|(?:getting|involving) the (?:players|team|stars)(?: involved)?"
        "|contributing|change ?log|disclaimer|thanks|special thanks|inspiration|design(?:ers)? notes"
        "|audio|(?<!the )(?:music|party)|playlist|soundtrack|images|to ?do|pcs"
        "|session (?:notes|logs?|prep|recaps?|0\\d)"
        "|items|lore|daily(?: notes)?|inbox|references?|factions|equipment|bibliography|glossary"
        "|rumou?rs|(?:wandering|random) (?:monsters|spooks|ghosts|encounters|events|tables?)|sequels?"
        "|what you(?:ll| will)? need|scaling the (?:adventure|difficulty)|real story"
        "|what (?:really |actually |has )?happened|how to (?:run|use|play) (?:it|this)|behind the scenes"
        "|experience(?: points)?|further adventures|continuing the (?:story|adventure)|setting|tone|themes?"
        "|(?:notes|information|info|advice|briefing|background) for the \\w+|for the (?:gm|ghostmaster)"
        "|an? [\\w ]{0,40}(?:one shot|adventure|scenario|module)(?: (?:for|by) .*)?"
    ),
    Subject.READ_ALOUD: "read ?(?:this )?(?:aloud|out)(?: text)?|box(?:ed)? text|flavou?r text",
    Subject.CLUES: "clues?(?: (?:here|found|to find|list|available))?|leads|evidence|secrets and clues",
    Subject.DETAIL: (
        "developments?|treasure|tactics|description|details|set ?up|outcomes?|what happens(?: next)?|rolls"
        "|checks|complications?|troubleshooting|exits|features|hazards|traps?|secrets?|if .*|success|failure"
        "|goals?|tips?|abilities|powers|traits|talents|weakness(?:es)?|appearance|personality|breakages?"
        "|(?:bonus |legendary )?(?:re)?actions"
    ),
}
# “Traps” are a detail, and “The Trap” is a scene.
_TOPICS = {
    topic: re.compile(f"{'(?!the )' * (topic is Subject.DETAIL)}{_ADJECTIVES}(?:{words})")
    for topic, words in _WORDS.items()
}
CAST = (Subject.PEOPLE, Subject.GHOSTS)


def topic_of(words: str) -> Subject | None:
    """“Appendix B: NPCs and ghosts” is about people."""
    if len(words) > 60:
        return None
    if lead := _APPENDIX.match(words):
        words = words[lead.end() :]
    plain = re.sub(r"\(.*\)|['’]", "", words.lower())
    if whole := _topic(plain):
        return whole
    each = [_topic(piece) for piece in re.split(r" and |[&/,]", plain) if piece.strip()]
    return each[0] if each and all(each) else None


def _topic(words: str) -> Subject | None:
    plain = " ".join(re.findall(r"\w+", words))
    return next((topic for topic, pattern in _TOPICS.items() if pattern.fullmatch(plain)), None)


def is_numbered(words: str) -> bool:
    return bool(COUNTED.fullmatch(words) or NUMBERED.match(words))
