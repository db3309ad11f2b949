"""What the admin site's pages share. It edits everyone's content, and only reads campaigns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.apps import apps as installed
from django.apps.registry import Apps
from django.contrib import admin
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from accounts.admin import CONTENT_EDITORS, OwnerOnly, Refusing
from campaigns.content import content_models
from campaigns.log.history import is_a_message
from campaigns.log.wording import fold, in_full
from campaigns.models import Campaign, Content, Entry, Member, Shipment
from campaigns.web.forms import Text

# Things that play cannot do without, each with the test for a row that supplies it.
Essentials = Mapping[str, Callable[[Any], bool]]


def one_of_each(field: str, described: Mapping[Any, str]) -> Essentials:
    def test_for(value: object) -> Callable[[Any], bool]:
        return lambda row: getattr(row, field) == value

    return {what: test_for(value) for value, what in described.items()}


class ContentForm(forms.ModelForm):  # type: ignore[type-arg]
    essentials: Essentials = {}

    def others(self) -> list[Any]:
        return list(self.instance.offered_in(None).exclude(id=self.instance.id))

    def full_clean(self) -> None:
        super().full_clean()
        # Only now does the instance hold what was typed.
        if self.is_bound and not self.errors:
            for problem in self.problems():
                self.add_error(None, problem)

    def problems(self) -> Iterable[str]:
        others = self.others()
        if any(fold(str(other)) == fold(str(self.instance)) for other in others):
            yield f"“{self.instance}” is already there."
        stored = self.instance.offered_in(None).filter(id=self.instance.id)
        yield from shortages(self.essentials, stored, [*others, self.instance])


def shortages(essentials: Essentials, leaving: Iterable[Content], staying: Sequence[Content]) -> list[str]:
    return [
        f"Play needs {what}, and this would leave none. Add another first."
        for what, supplies in essentials.items()
        if any(map(supplies, leaving)) and not any(map(supplies, staying))
    ]


class OriginFilter(admin.SimpleListFilter):
    title = parameter_name = "origin"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("shipped", "Came with Firehouse"), ("added", "Added here")]

    def queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> models.QuerySet[Any]:
        return queryset.filter(is_shipped=self.value() == "shipped") if self.value() else queryset


class ContentAdmin(Refusing):
    form: type[ContentForm] = ContentForm
    formfield_overrides = {models.TextField: {"form_class": Text}}
    search_fields = ["name", "description"]

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        shipped = models.Exists(Shipment.objects.filter(id=models.OuterRef("id")))
        rows: models.QuerySet[Any] = super().get_queryset(request).annotate(is_shipped=shipped)
        return rows.filter(campaign=None)

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [*self.list_filter, OriginFilter]

    @admin.display(boolean=True, ordering="is_shipped", description="came with Firehouse")
    def shipped(self, row: Any) -> bool:
        return bool(row.is_shipped)

    def uses_of(self, rows: Sequence[Any]) -> Iterable[str]:
        """Where these rows are in use. Counts only: a content editor may not read campaigns."""
        return ()

    def reasons_to_keep(self, request: HttpRequest, rows: Sequence[Any]) -> list[str]:
        staying = list(self.get_queryset(request).exclude(id__in=[row.id for row in rows]))
        return [*self.uses_of(rows), *shortages(self.form.essentials, rows, staying)]


class ReadOnlyAdmin(OwnerOnly):
    """Campaigns change only through commands, so that the log and the ledger stay true."""

    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Campaign)
class CampaignAdmin(ReadOnlyAdmin):
    list_display = ["name", "city", "created", "entries_logged", "archived"]
    list_filter = ["archived"]
    search_fields = ["name", "city"]
    fields = ["name", "city", "created", "entries_logged", "archived", "founder"]
    view_on_site = False

    @admin.display
    def founder(self, campaign: Campaign) -> str:
        seat = campaign.members.filter(is_founder=True).first()
        if seat is None or seat.user:
            return str(seat and seat.user)
        link = '{}, who has no account. Whoever opens <a href="{}">this personal link</a> runs the campaign.'
        return format_html(link, seat.name, seat.personal_link)


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ["number", "campaign", "created", "actor_name", "said"]
    list_filter = ["campaign"]
    list_select_related = ["campaign", "reversal"]
    ordering = ["campaign_id", "-number"]
    search_fields = ["words"]
    fields = ["campaign", "number", "created", "actor_name", "kind", "said", "undoes"]

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Entry]:
        """The site's owner may be a player at a table where the app keeps the secrets."""
        people = Member.objects.filter(is_ghostmaster=True, is_the_app=False, removed=False)
        return super().get_queryset(request).filter(campaign__in=people.values("campaign"))

    @admin.display
    def said(self, entry: Entry) -> str:
        if is_a_message(entry.lines) and hasattr(entry, "reversal"):
            return "Taken back"
        return format_html_join("", "<div>{}</div>", ([in_full(line.text)] for line in entry.lines))

    def get_search_results(
        self, request: HttpRequest, queryset: models.QuerySet[Entry], search_term: str
    ) -> tuple[models.QuerySet[Entry], bool]:
        return super().get_search_results(request, queryset, fold(search_term))


@receiver(post_migrate, sender=installed.get_app_config("campaigns"))
def make_the_content_editors_group(apps: Apps = installed, **kwargs: object) -> None:
    try:
        apps.get_model("auth", "Group")
    except LookupError:
        return  # Migrated only part of the way.
    for app in {model._meta.app_config for model in content_models()}:
        create_permissions(app, verbosity=0, apps=apps)
    kinds = ContentType.objects.get_for_models(*content_models()).values()
    group, _ = Group.objects.get_or_create(name=CONTENT_EDITORS)
    group.permissions.set(Permission.objects.filter(content_type__in=kinds))
