from django.contrib import admin

from campaigns.admin import ContentAdmin, ContentForm, Essentials
from jobs.models import Apparition, Client, Complaint, Place, Reason, Twist


class PartForm(ContentForm):
    essentials: Essentials = {"a row in each of a job’s tables": lambda row: True}


@admin.register(Twist)
class PartAdmin(ContentAdmin):
    form = PartForm
    list_display = ["name", "shipped"]
    search_fields = ["name"]


@admin.register(Client, Place)
class GradedAdmin(PartAdmin):
    list_display = ["name", "grade", "shipped"]
    list_filter = ["grade"]


@admin.register(Apparition, Complaint, Reason)
class MoodyAdmin(PartAdmin):
    list_display = ["name", "mood", "shipped"]
    list_filter = ["mood"]
