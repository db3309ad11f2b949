from django.urls import path

from screens.reference import views

urlpatterns = [
    path("rules/", views.contents, name="reference"),
    path("glossary/", views.terms, name="glossary"),
    path("rules/<slug:slug>/", views.rule, name="rule"),
]
