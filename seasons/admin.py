from django.contrib import admin

from campaigns.admin import ContentAdmin
from seasons.models import Comeback, Villain


@admin.register(Villain, Comeback)
class SeasonContentAdmin(ContentAdmin):
    list_display = ["name", "shipped"]
    search_fields = ["name"]
