"""Talents, gear and table rows that one campaign adds for itself."""

from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY, fold
from campaigns.members.seats import Seat, ghostmaster_view
from campaigns.models import Content
from campaigns.web.actions import action, page
from campaigns.web.forms import CommandForm, EditForm, Edits, apply_edits, text
from characters.catalogue import UsesField, sheets_with
from characters.models import CatalogueTalent, Complication, GadgetPhrase, Gear, Goal, Particular, Person
from franchise.models import Activity, Bill, Creditor, Headline, Price, Upgrade
from franchise.models.content import Figures
from ghosts.models import Phrase
from jobs.models import Apparition, Client, Complaint, JobPart, Place, Reason, Twist
from rules import words
from rules.refusal import Refusal
from seasons.models import Comeback, Villain

MOST_ROWS = 1000


@dataclass(frozen=True)
class Shelf:
    model: type[Content]
    slug: str
    title: str
    one: str
    turns_up: str
    fields: tuple[str, ...]

    def form_fields(self) -> dict[str, forms.Field]:
        return forms.fields_for_model(self.model, self.fields, formfield_callback=_form_field)


def _job_shelf(model: type[JobPart], title: str, one: str, what: str) -> Shelf:
    return Shelf(
        model, model.__name__.lower(), title, one, f"Drawn when the phone rings: {what}.", model.columns()
    )


def _business_shelf(model: type[Figures], title: str, one: str, what: str) -> Shelf:
    turns_up = f"For running the business: {what}. It replaces any of the same name."
    return Shelf(model, model.__name__.lower(), title, one, turns_up, model.columns())


SHELVES = (
    Shelf(
        CatalogueTalent,
        "talent",
        "Talents",
        "a Talent",
        "Offered when a Star is made or buys a Talent.",
        ("name", "trait", "uses", "description"),
    ),
    Shelf(
        Gear,
        "gear",
        "Gear",
        "gear",
        "Offered when anyone adds to their kit.",
        ("name", "kind", "dice", "task", "reach", "standard", "description"),
    ),
    Shelf(Goal, "goal", "Goals", "a Goal", "Suggested when a Star is made.", ("name", "description")),
    Shelf(
        Complication,
        "complication",
        "Complications",
        "a complication",
        "Suggested to you when the Ghost comes up.",
        ("outcome", "text"),
    ),
    Shelf(
        GadgetPhrase,
        "gadget",
        "Gadgets and flaws",
        "a gadget or flaw",
        "Offered to a Star with no idea what to build, and drawn when the Ghost comes up on building it.",
        ("table", "text"),
    ),
    Shelf(
        Phrase,
        "phrase",
        "Generator phrases",
        "a phrase",
        "Drawn when you roll up a ghost.",
        ("table", "text"),
    ),
    Shelf(
        Particular,
        "particular",
        "Names and quirks",
        "a name or quirk",
        "Drawn for a bystander, a rolled job’s Extras and a rolled Star.",
        ("table", "text"),
    ),
    _job_shelf(Client, "Clients", "a client", "who is calling"),
    _job_shelf(Place, "Places", "a place", "where, with its staff, fittings and breakables"),
    _job_shelf(Complaint, "Complaints", "a complaint", "what the client has noticed"),
    _job_shelf(Apparition, "Apparitions", "an apparition", "who the ghost is"),
    _job_shelf(Reason, "Reasons for haunting", "a reason", "why, with its clues and a way to end it"),
    _job_shelf(Twist, "Twists", "a twist", "what else is going on"),
    Shelf(
        Villain,
        "villain",
        "Villains",
        "a villain",
        "Offered when a season begins. It replaces any of the same name.",
        Villain.columns(),
    ),
    Shelf(
        Comeback,
        "comeback",
        "Comebacks",
        "a comeback",
        "Drawn during a season, when a past client or a ghost at rest turns up again.",
        ("name", "who", "visit", "finale"),
    ),
    _business_shelf(Price, "Prices", "a price", "what the gear of this name costs"),
    _business_shelf(Bill, "Bills", "a bill", "what falls due"),
    _business_shelf(Upgrade, "Upgrades", "an upgrade", "something to save up for"),
    _business_shelf(Activity, "Downtime activities", "an activity", "a way to spend the week"),
    _business_shelf(Creditor, "Creditors", "a creditor", "who comes when the firm is in debt"),
    _business_shelf(Headline, "Headlines", "a headline", "what the paper says"),
)


def _form_field(field: Any, **options: Any) -> Any:
    if field.name == "uses":
        return UsesField()
    if field.max_length and not field.choices:
        rows = 2 if field.max_length > 100 else 0
        return text(field.max_length, rows=rows, required=not field.blank, help_text=field.help_text)
    return field.formfield(**options)


def _check(game: Game, row: Content) -> None:
    try:
        row.clean_fields(exclude=["campaign"])
        row.clean()
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from None
    others = list(row.offered_in(game.campaign).exclude(id=row.id))
    rivals = [other for other in others if other.campaign_id or not row.REPLACEABLE]
    if any(fold(str(other)) == fold(str(row)) for other in rivals):
        raise Refusal(f"This campaign already has “{row}”.")
    if sum(other.campaign_id is not None for other in others) >= MOST_ROWS:
        raise Refusal(f"A campaign adds at most {MOST_ROWS} of each kind.")


def _tell(game: Game, row: Content, news: str) -> None:
    game.say(
        Kind.RULING, f"{news} the campaign’s {row._meta.verbose_name_plural}: {row}", needs=GHOSTMASTER_ONLY
    )


@command("add_content")
def add_content(game: Game, /, model: type[Content], **fields: Any) -> Content:
    row = game.add(model(**fields))
    _check(game, row)
    _tell(game, row, "Added to")
    return row


@command("edit_content")
def edit_content(game: Game, row: Content, edits: Edits) -> None:
    _check_own(row)
    apply_edits(row, edits)
    _check(game, row)
    _tell(game, row, "Edited in")


@command("remove_content")
def remove_content(game: Game, row: Content) -> None:
    _check_own(row)
    if sheets := sheets_with(row, Person.objects.filter(campaign=game.campaign)):
        raise Refusal(f"{row} is in use by {words.listed(map(str, sheets))}. Take it off each sheet first.")
    game.remove(row)
    _tell(game, row, "Removed from")


def _check_own(row: Content) -> None:
    if row.campaign_id is None:
        raise Refusal("Shared content is edited in the admin site.")


class AddForm(CommandForm):
    submit = "Add"
    shelf: ClassVar[Shelf]

    def prepare(self) -> None:
        self.title, self.intro = f"Add {self.shelf.one}", self.shelf.turns_up
        self.fields |= self.shelf.form_fields()

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data | {"model": self.shelf.model}


class ChangeForm(EditForm):
    shelf: ClassVar[Shelf]
    row: Content

    def prepare(self) -> None:
        self.title = f"Edit {self.shelf.one}"
        self.intro = "Whatever is already in play keeps its own copy."
        self.fields |= self.shelf.form_fields()
        self.start_from(self.row, self.shelf.fields)

    def clean_original(self) -> dict[str, Any]:
        return {name: tuple(v) if isinstance(v, list) else v for name, v in super().clean_original().items()}


@ghostmaster_view
def shelves(request: HttpRequest, seat: Seat, /) -> HttpResponse:
    stocked = [(shelf, seat.table.all(shelf.model)) for shelf in SHELVES]
    return render(request, "screens/settings/content.html", {"shelves": stocked})


def routes(shelf: Shelf) -> list[URLPattern]:
    add, change = (type(form.__name__, (form,), {"shelf": shelf}) for form in (AddForm, ChangeForm))
    slug, back = shelf.slug, page("content")
    edit = action(edit_content, change, then=back, row=shelf.model)
    remove = action(remove_content, then=back, row=shelf.model)
    return [
        path(f"content/{slug}/add/", action(add_content, add, then=back), name=f"add-own-{slug}"),
        path(f"content/{slug}/<uuid:row>/edit/", edit, name=f"edit-own-{slug}"),
        path(f"content/{slug}/<uuid:row>/remove/", remove, name=f"remove-own-{slug}"),
    ]
