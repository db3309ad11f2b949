from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.admin import ContentAdmin, ContentForm, Essentials, ReadOnlyAdmin, one_of_each
from campaigns.models import Campaign
from characters.catalogue import UsesField, sheets_with
from characters.models import (
    CatalogueTalent,
    Complication,
    GadgetPhrase,
    Gear,
    Goal,
    LedgerRow,
    Particular,
    Person,
)
from rules import words
from rules.pools import TRAITS


class OnSheetsAdmin(ContentAdmin):
    def uses_of(self, rows: Sequence[Any]) -> Iterable[str]:
        people = list(Person.objects.only("talents", "kit", "goal"))
        for row in rows:
            if sheets := sheets_with(row, people):
                yield f"{row} is in use on {words.count(len(sheets), 'sheet')}."


class TalentAdminForm(ContentForm):
    essentials = one_of_each("trait", {trait: f"a {trait.label} Talent" for trait in TRAITS})
    uses = UsesField()


@admin.register(CatalogueTalent)
class TalentAdmin(OnSheetsAdmin):
    form = TalentAdminForm
    list_display = ["name", "trait", "good_for", "description", "shipped"]
    list_filter = ["trait"]

    @admin.display
    def good_for(self, talent: CatalogueTalent) -> str:
        return ", ".join(talent.uses)

    def save_model(self, request: HttpRequest, obj: CatalogueTalent, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        # Their scenes were read for rolls without it.
        Campaign.objects.revise()

    def delete_model(self, request: HttpRequest, obj: CatalogueTalent) -> None:
        super().delete_model(request, obj)
        Campaign.objects.revise()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[CatalogueTalent]) -> None:
        super().delete_queryset(request, queryset)
        Campaign.objects.revise()


class GearForm(ContentForm):
    essentials: Essentials = {
        "a stream weapon issued to every new Star": lambda gear: (
            gear.standard and gear.kind == Gear.Kind.STREAM
        ),
        "a trap issued to every new Star": lambda gear: gear.standard and gear.kind == Gear.Kind.TRAP,
    }


@admin.register(Gear)
class GearAdmin(OnSheetsAdmin):
    form = GearForm
    list_display = ["name", "kind", "dice", "task", "reach", "standard", "shipped"]
    list_filter = ["kind", "standard"]


class GoalForm(ContentForm):
    essentials: Essentials = {"a Goal": lambda goal: True}


@admin.register(Goal)
class GoalAdmin(OnSheetsAdmin):
    form = GoalForm
    list_display = ["name", "description", "shipped"]


class ComplicationAdminForm(ContentForm):
    essentials = one_of_each("outcome", {each: f"a row for “{each.label}”" for each in Complication.Outcome})


@admin.register(Complication)
class ComplicationAdmin(ContentAdmin):
    form = ComplicationAdminForm
    list_display = ["text", "outcome", "shipped"]
    list_filter = ["outcome"]
    search_fields = ["text"]


class GadgetPhraseForm(ContentForm):
    essentials = one_of_each("table", {each: f"a row for “{each.label}”" for each in GadgetPhrase.Table})


@admin.register(GadgetPhrase)
class GadgetPhraseAdmin(ContentAdmin):
    form = GadgetPhraseForm
    list_display = ["text", "table", "shipped"]
    list_filter = ["table"]
    search_fields = ["text"]


class ParticularForm(ContentForm):
    essentials = one_of_each("table", {table: f"a {table}" for table in Particular.Table})


@admin.register(Particular)
class ParticularAdmin(ContentAdmin):
    form = ParticularForm
    list_display = ["text", "table", "shipped"]
    list_filter = ["table"]
    search_fields = ["text"]


@admin.register(LedgerRow)
class LedgerAdmin(ReadOnlyAdmin):
    list_display = ["created", "campaign", "star", "reason", "amount", "balance", "explanation"]
    list_filter = ["reason", "campaign"]
    list_select_related = ["campaign", "star"]
    ordering = ["-created", "-position"]
    search_fields = ["star__name", "explanation"]
    fields = ["created", "campaign", "star", "reason", "amount", "balance", "explanation", "entry"]
