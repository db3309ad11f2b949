from django.urls import path

from adventures.models import Scene
from adventures.scenery import commands, forms, views
from campaigns.web.actions import action

urlpatterns = [
    path("backdrops/<slug:name>/<slug:light>.svg", views.backdrop, name="backdrop"),
    path("music/<uuid:music>/", views.music, name="scene-music"),
    path("noise/<slug:noise>/", action(commands.make_noise), name="make-noise"),
    path("picture/", action(commands.show_any_picture, forms.AnyPictureForm), name="show-any-picture"),
    path("<uuid:scene>/", action(commands.dress_scene, forms.SceneryForm, scene=Scene), name="dress-scene"),
]
