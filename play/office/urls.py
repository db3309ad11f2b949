from django.urls import path

from play.office import forecast, reference

urlpatterns = [
    path("encounters/<uuid:encounter>/forecast/", forecast.chart, name="forecast"),
    path("rules/", reference.contents, name="reference"),
    path("rules/<slug:slug>/", reference.rule, name="rule"),
]
