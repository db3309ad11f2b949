from django.contrib import admin

from campaigns.admin import ContentAdmin
from franchise.models import Activity, Bill, Creditor, Headline, Price, Upgrade


class FiguresAdmin(ContentAdmin):
    search_fields = ["name"]


@admin.register(Price)
class PriceAdmin(FiguresAdmin):
    list_display = ["name", "dollars", "repair", "shipped"]


@admin.register(Bill)
class BillAdmin(FiguresAdmin):
    list_display = ["name", "kind", "dollars", "per_inmate", "every_days", "shipped"]


@admin.register(Upgrade)
class UpgradeAdmin(FiguresAdmin):
    list_display = ["name", "where", "dollars", "does", "amount", "shipped"]


@admin.register(Activity)
class ActivityAdmin(FiguresAdmin):
    list_display = ["name", "does", "trait", "difficulty", "shipped"]


@admin.register(Creditor)
class CreditorAdmin(FiguresAdmin):
    list_display = ["name", "brings", "shipped"]


@admin.register(Headline)
class HeadlineAdmin(FiguresAdmin):
    list_display = ["name", "occasion", "shipped"]
    list_filter = ["occasion"]
