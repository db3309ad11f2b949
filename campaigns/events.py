"""What a line of the log is about, as data. Whatever reads the log reads these, and never the words."""

from enum import StrEnum


class Kind(StrEnum):
    """The family of a line, by which the log is filtered and styled. The values are stored."""

    ROLL = "roll"
    JUDGEMENT = "judgement"
    RESULT = "result"
    PROMPT = "prompt"
    COMPLICATION = "complication"
    POINTS = "points"
    OFFER = "offer"
    GHOST = "ghost"
    ABILITY = "ability"
    REVEAL = "reveal"
    POWER = "power"
    CAUGHT = "caught"
    CAPTURE = "capture"
    ESCAPE = "escape"
    TRAPPED = "trapped"
    ENCOUNTER = "encounter"
    ROUND = "round"
    MAP = "map"
    INJURY = "injury"
    EFFECT = "effect"
    SHEET = "sheet"
    GEAR = "gear"
    ADVENTURE = "adventure"
    DAMAGES = "damages"
    CLOCK = "clock"
    TALK = "talk"
    WHISPER = "whisper"
    JOURNAL = "journal"
    RULING = "ruling"
    UNDO = "undo"
    TABLE = "table"
    IMPORT = "import"
    OTHER = "other"

    @classmethod
    def _missing_(cls, value: object) -> "Kind":
        """A log may hold lines from commands that are no part of Firehouse."""
        return cls.OTHER
