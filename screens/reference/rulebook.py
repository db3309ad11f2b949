"""The text of the rules reference, with one campaign's switches and figures written into it."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from string import Template
from typing import Any

from campaigns.log.wording import fold
from campaigns.models import Campaign
from campaigns.web.house_rules import describe
from characters.models import Gear, Goal
from ghosts.models import Ability
from journal import markdown
from rules import words
from rules.abilities import Lasts, Terms
from rules.house import HouseRules
from toolkit import private

TEXT = Path(__file__).parent / "rulebook.toml"


@dataclass(frozen=True)
class RuleSetting:
    label: str
    value: str
    # What it is elsewhere, if this campaign has changed it.
    usually: str


@dataclass(frozen=True)
class RuleTopic:
    slug: str
    title: str
    body: str
    rulings: tuple[str, ...]
    settings: tuple[RuleSetting, ...]

    def passages(self) -> list[str]:
        settings = (f"{each.label}: {each.value}." for each in self.settings)
        return [*_paragraphs(self.body), *(f"Ruling: {ruling}" for ruling in self.rulings), *settings]


@cache
def _text() -> dict[str, Any]:
    return tomllib.loads(TEXT.read_text(encoding="utf-8"))


@lru_cache(maxsize=128)
def _paragraphs(body: str) -> list[str]:
    """Each paragraph, list item and table row, as plain words."""
    return [markdown.plain_line(line) for line in body.splitlines() if line and not line.startswith("|-")]


def topics(campaign: Campaign) -> list[RuleTopic]:
    rules = campaign.house_rules
    figures = _figures(rules) | _catalogues(campaign) | _abilities()
    return [
        RuleTopic(
            row["slug"],
            row["title"],
            Template(row["body"]).substitute(figures),
            tuple(row["rulings"]),
            tuple(setting(rules, name) for name in row["switches"]),
        )
        for row in _text()["row"]
    ]


def setting(rules: HouseRules, name: str) -> RuleSetting:
    label, value = describe(name, getattr(rules, name))
    _, usual = describe(name, getattr(HouseRules(), name))
    return RuleSetting(label, value, "" if usual == value else usual)


def search(among: Iterable[RuleTopic], query: str) -> list[tuple[RuleTopic, str]]:
    """Topics with every word, best first, each with its most telling passage."""
    wanted = fold(query).split()
    found = []
    for topic in among:
        passages = topic.passages()
        title, whole = fold(topic.title), fold(" ".join(passages))
        if all(word in title or word in whole for word in wanted):
            best = max(passages, key=lambda passage: sum(word in fold(passage) for word in wanted))
            rank = sum(100 * (word in title) + whole.count(word) for word in wanted)
            found.append((rank, topic, _around(best, wanted)))
    return [(topic, passage) for _, topic, passage in sorted(found, key=lambda each: -each[0])]


def _around(passage: str, wanted: Sequence[str]) -> str:
    parts = passage.split()
    first = next((place for place, part in enumerate(parts) if any(w in fold(part) for w in wanted)), 0)
    start = 0 if first < 24 else first - 6
    return "… " * bool(start) + " ".join(parts[start : start + 30]) + " …" * (len(parts) > start + 30)


def _figures(rules: HouseRules) -> dict[str, object]:
    figures: dict[str, object] = asdict(rules)
    figures |= {name: by_value[getattr(rules, name)] for name, by_value in _text()["wording"].items()}
    figures |= {
        "talent_bonus": words.count(rules.talent_bonus, "more die", "more dice"),
        "recovery_days": words.count(rules.recovery_days, "day"),
        "hospital_recovery_days": words.count(rules.hospital_recovery_days, "day"),
    }
    sixes = {
        "band": _spans(rules.bands),
        "margin": _spans((0, *rules.bands[1:])),
        "toughness": _spans(rules.toughness),
        "injury": map(markdown.literal, rules.injury_names),
    }
    return figures | {f"{name}_{n}": each for name, six in sixes.items() for n, each in enumerate(six, 1)}


def _spans(starts: Sequence[int]) -> list[str]:
    pairs = pairwise(starts)
    return [*(f"{a}–{b - 1}" if b - a > 1 else str(a) for a, b in pairs), f"{starts[-1]} or more"]


def _catalogues(campaign: Campaign) -> dict[str, object]:
    gear = list(Gear.offered_in(campaign))
    weapons = sorted((each for each in gear if each.kind == Gear.Kind.MELEE), key=lambda each: each.dice)
    guns = sorted((each for each in gear if each.reach), key=lambda each: each.reach)
    return {
        "goals": ", ".join(markdown.literal(goal.name) for goal in Goal.offered_in(campaign)),
        "weapons": _grouped((each.name, each.dice) for each in weapons),
        "reaches": _grouped((each.name, each.reach) for each in guns),
    }


def _abilities() -> dict[str, object]:
    """The shared ones only: players read this, and a campaign's own abilities are secrets."""
    shared = list(Ability.terms_in(None).values())
    lists = {"List 1": 1, "List 2": 2, "List 3": 3, "Not in the table": None}
    listed = {
        title: [_in_short(each) for each in shared if each.table_list == n] for title, n in lists.items()
    }
    slimy = [markdown.literal(each.name) for each in shared if each.needs_slime]
    return {
        "ability_table": _ability_table(shared),
        "abilities": "\n\n".join(
            "\n".join([f"## {title}", *items]) for title, items in listed.items() if items
        ),
        "needing_slime": f"Only a ghost whose Touch Result is Slime can have {words.listed(slimy)}."
        if slimy
        else "",
    }


def _in_short(ability: Terms) -> str:
    terms = [ability.roll_summary]
    if ability.reach:
        terms.append(f"within {words.count(ability.reach, 'space')}")
    if ability.lasts not in (Lasts.INSTANT, Lasts.OPEN):
        terms.append(f"lasts {ability.length_summary}")
    name, description = (
        markdown.literal(ability.name),
        markdown.literal(private.for_players(ability.description)),
    )
    return f"- **{name}** ({'; '.join(terms)}). {description}"


def _ability_table(shared: Iterable[Terms]) -> str:
    names = {(each.table_list, each.table_row): markdown.literal(each.name) for each in shared}
    rows = ([str(row), *(names.get((number, row), "") for number in (1, 2, 3))] for row in range(1, 7))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def _grouped(pairs: Iterable[tuple[str, int]]) -> str:
    """Table rows, with everything that shares a figure on one."""
    names: dict[int, list[str]] = {}
    for name, figure in pairs:
        names.setdefault(figure, []).append(markdown.literal(name))
    return "\n".join(f"| {', '.join(each)} | {figure} |" for figure, each in names.items())
