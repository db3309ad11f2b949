"""Accounts, which only an owner manages."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User

CONTENT_EDITORS = "Content editor"

# The one group is made by Firehouse, and its rights are not for editing.
admin.site.unregister(Group)
admin.site.index_title = "Content and accounts"


class OwnerOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    """Closed to everyone but a superuser, whatever permissions they hold."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    has_change_permission = has_delete_permission = has_view_permission


class Refusing(admin.ModelAdmin):  # type: ignore[type-arg]
    """Says why rows cannot be deleted, singly or in bulk."""

    delete_confirmation_template = "admin/refusable_delete.html"
    delete_selected_confirmation_template = "admin/refusable_delete_selected.html"

    def reasons_to_keep(self, request: HttpRequest, rows: Sequence[Any]) -> list[str]:
        raise NotImplementedError

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        doomed, counts, rights_needed, protected = super().get_deleted_objects(objs, request)
        return doomed, counts, rights_needed, [*protected, *self.reasons_to_keep(request, list(objs))]


class AccountAdminForm(UserChangeForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=name).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError("Another account has that name.")
        return name


@admin.register(User)
class AccountAdmin(OwnerOnly, Refusing, UserAdmin):  # type: ignore[type-arg]
    form = AccountAdminForm
    list_display = ["username", "is_active", "is_ghostmaster", "is_staff", "is_superuser", "last_login"]
    list_filter = ["is_active", "is_ghostmaster", "groups", "is_superuser"]
    search_fields = ["username"]
    filter_horizontal = []
    fieldsets = [
        (None, {"fields": ["username", "password"]}),
        ("Rights", {"fields": ["is_active", "is_ghostmaster", "groups", "is_superuser"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # Nobody demotes themselves, so there is always an owner.
        return ["last_login", "date_joined", *(["is_active", "is_superuser"] if obj == request.user else [])]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        hint = "A content editor edits shared content here, and sees no campaigns or accounts."
        return db_field.formfield(widget=forms.CheckboxSelectMultiple, help_text=hint)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        user: User = form.instance
        user.is_staff = user.is_superuser or user.groups.exists()
        user.save(update_fields=["is_staff"])

    def reasons_to_keep(self, request: HttpRequest, rows: Sequence[Any]) -> list[str]:
        return ["You cannot delete the account that you are signed in with."] if request.user in rows else []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, User.objects.filter(pk=obj.pk))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        """Their seats stay, with no account."""
        campaigns = apps.get_model("campaigns", "Campaign").objects.filter(members__user__in=queryset)
        if campaigns.revise():
            news = (
                "Their campaigns are kept. Each one’s page here has the link for a founder with no account."
            )
            self.message_user(request, news)
        queryset.delete()
