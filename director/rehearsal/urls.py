from django.urls import path

from director.rehearsal import views

urlpatterns = [path("adventures/<uuid:adventure>/rehearsal/", views.rehearsal, name="rehearsal")]
