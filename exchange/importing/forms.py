"""Reading a tray's records, correcting one of them, and importing the lot."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms

from campaigns.models import Campaign
from campaigns.web.forms import CommandForm, number, text, tick
from exchange import reading
from exchange.fitting import Fitting
from exchange.importing.commands import MOST_EXTRA_POWER
from exchange.models import Slip, Tray
from exchange.reading import Record, Unreadable, limits
from exchange.reading.decoding import ENCODINGS, is_unicode
from exchange.reading.detecting import encoding_of
from ghosts.forms.cards import slaves_listed
from ghosts.models import Touch
from rules.ghosts import CLASSES
from rules.pools import HIGHEST_SCORE, TRAITS

UNSET = [("", "Not given")]


class EncodingForm(CommandForm):
    title = "Choose another encoding"
    intro = "The file is read afresh, so corrections made in this preview are dropped."
    submit = "Read it again"

    tray: Tray

    encoding = forms.ChoiceField(choices=list(ENCODINGS.items()))

    def prepare(self) -> None:
        self.initial["encoding"] = self.tray.encoding

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        try:
            return tray_fields(self.seat.campaign, bytes(self.tray.original), self.cleaned_data["encoding"])
        except Unreadable as refusal:
            raise forms.ValidationError(str(refusal)) from None


def tray_fields(campaign: Campaign, data: bytes | str, chosen: str | None) -> dict[str, Any]:
    """Its records, and what it takes to read them in another encoding or as an adventure."""
    encoding = encoding_of(data, chosen) if isinstance(data, bytes) else "utf_8"
    slips = tuple(map(Slip().holding, Fitting(campaign).read(data, encoding)))
    if encoding is None:
        return {"slips": slips}
    if isinstance(data, bytes) and not is_unicode(encoding):
        return {"slips": slips, "encoding": encoding, "original": data}
    text = data if isinstance(data, str) else data.decode(encoding)
    return {"slips": slips, "encoding": "", "original": text.encode(errors="replace")}


class ImportForm(CommandForm):
    tray: UUID

    existing = forms.ChoiceField(
        label="Those already in the campaign",
        choices=[("skip", "Skip them"), ("update", "Update them")],
        initial="skip",
        required=False,
        widget=forms.RadioSelect,
    )
    more_power = forms.TypedChoiceField(
        label="More Power for ghosts from published modules",
        help_text="Every hit costs a ghost Power here, so those written for the base game go down sooner.",
        choices=[(0, "As printed"), *((more, f"+{more}") for more in range(1, MOST_EXTRA_POWER + 1))],
        coerce=int,
        initial=0,
        required=False,
        widget=forms.RadioSelect,
    )

    def arguments(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        return {"update": chosen["existing"] == "update", "more_power": chosen["more_power"] or 0}


class SlipForm(CommandForm):
    """Any field may be left empty: the preview goes on saying what is missing."""

    layout = "exchange/slip_form.html"
    submit = "Keep these corrections"
    plain: tuple[str, ...] = ()

    record: Record

    def prepare(self) -> None:
        self.title = f"Correct {self.record.name or 'this record'}"
        self.initial.update({name: getattr(self.record, name) for name in self.plain})

    def corrected(self) -> Record:
        changed = {name: self.cleaned_data[name] for name in self.plain if name in self.changed_data}
        for name in changed.keys() & {"notes", "secret_notes"}:
            changed[name] = changed[name] or ""
        if "materialized" in changed:
            changed["materialized_given"] = True
        return replace(self.record, **changed, **self.lists())

    def lists(self) -> dict[str, Any]:
        raise NotImplementedError


def _words(longest: int, rows: int = 0) -> forms.CharField:
    return text(longest, rows=rows, required=False, empty_value=None)


def _score(least: int = 1) -> forms.IntegerField:
    return number(least, HIGHEST_SCORE, required=False)


class GhostSlipForm(SlipForm):
    plain = (
        *("name", "brains", "cool", "power", "touch", "goal", "mannerisms"),
        *("history", "ghost_class", "materialized", "published", "notes", "victim_form", "looks_like"),
        *("weakness", "beyond_reason"),
    )

    name = _words(limits.MAX_NAME)
    brains = _score(0)
    cool = _score(0)
    power = _score()
    touch = forms.TypedChoiceField(
        label="Touch Result", choices=UNSET + Touch.choices, required=False, empty_value=None
    )
    goal = _words(limits.MAX_SHORT_TEXT)
    mannerisms = _words(limits.MAX_SHORT_TEXT)
    abilities = forms.MultipleChoiceField(
        label="Ghostly Abilities", required=False, widget=forms.CheckboxSelectMultiple
    )
    new_ability = text(limits.MAX_NAME, "Another ability", required=False)
    weakness = text(limits.MAX_SHORT_TEXT, required=False)
    beyond_reason = tick("It cannot be reasoned with")
    victim_form = text(limits.MAX_NAME, "What it turns victims into", required=False)
    looks_like = text(limits.MAX_SHORT_TEXT, required=False, help_text="Players see this when it appears.")
    slaves = text(3000, rows=2, required=False, help_text="One name to a line.")
    history = _words(limits.MAX_LONG_TEXT, rows=3)
    ghost_class = forms.TypedChoiceField(
        label="Class", choices=[*UNSET, *enumerate(CLASSES, 1)], coerce=int, required=False, empty_value=None
    )
    materialized = tick("Materialized for good")
    published = tick("From a published module")
    notes = _words(limits.MAX_LONG_TEXT, rows=3)

    record: reading.GhostRecord

    def prepare(self) -> None:
        super().prepare()
        self.initial["slaves"] = "\n".join(self.record.slaves)
        self.drop(
            *(
                name
                for name in ("victim_form", "slaves", "looks_like", "weakness", "beyond_reason")
                if not self.initial[name]
            )
        )
        self.known = Fitting(self.seat.campaign).abilities
        self.had = {ability.name: ability for ability in self.record.abilities}
        self.initial["abilities"] = list(self.had)
        self.choose_from("abilities", [(name, name) for name in dict.fromkeys([*self.had, *self.known])])

    def clean_slaves(self) -> tuple[str, ...]:
        return tuple(slaves_listed(self.cleaned_data["slaves"]))

    def lists(self) -> dict[str, Any]:
        names = dict.fromkeys(
            filter(None, [*self.cleaned_data["abilities"], self.cleaned_data["new_ability"]])
        )
        chosen = (
            self.had.get(name) or reading.AbilityRecord(name, custom=name not in self.known) for name in names
        )
        return {"abilities": tuple(chosen), "slaves": self.cleaned_data.get("slaves", ())}


class PersonSlipForm(SlipForm):
    plain = (
        *("name", "kind", "brains", "muscles", "moves", "cool", "brownie_points"),
        *("goal", "notes", "secret_notes"),
    )

    name = _words(limits.MAX_NAME)
    kind = forms.ChoiceField(choices=[("star", "Star"), ("extra", "Extra")], widget=forms.RadioSelect)
    brains = _score()
    muscles = _score()
    moves = _score()
    cool = _score()
    brownie_points = number(0, limits.MAX_BROWNIE_POINTS, "Brownie Points", required=False)
    goal = _words(limits.MAX_SHORT_TEXT)
    notes = _words(limits.MAX_LONG_TEXT, rows=3)
    secret_notes = text(limits.MAX_LONG_TEXT, "Your secret notes", rows=3, required=False)

    record: reading.PersonRecord

    def prepare(self) -> None:
        super().prepare()
        talents = [*self.record.talents, reading.TalentRecord("", None, None)][: limits.MAX_TALENTS]
        self.places = range(1, len(talents) + 1)
        traits = UNSET + [(trait.value, trait.label) for trait in TRAITS]
        for n, talent in enumerate(talents, 1):
            self.fields |= {
                f"talent_{n}": text(limits.MAX_NAME, f"Talent {n}", required=False, initial=talent.name),
                f"talent_{n}_trait": forms.ChoiceField(
                    label=f"Trait {n}", choices=traits, required=False, initial=talent.trait
                ),
                f"talent_{n}_dice": number(
                    1, HIGHEST_SCORE, f"Dice {n}", required=False, initial=talent.dice
                ),
            }

    def corrected(self) -> Record:
        person = super().corrected()
        if self.record.kind == "extra" and person.kind == "star":
            # An Extra's notes are secret, and a Star's player would read them.
            secret = "\n".join(filter(None, [person.secret_notes, person.notes]))
            return replace(person, notes="", secret_notes=secret)
        return person

    def lists(self) -> dict[str, Any]:
        typed = self.cleaned_data
        talents = (
            reading.TalentRecord(
                typed[f"talent_{n}"], typed[f"talent_{n}_trait"] or None, typed[f"talent_{n}_dice"]
            )
            for n in self.places
        )
        return {"talents": tuple(talent for talent in talents if talent.name)}
