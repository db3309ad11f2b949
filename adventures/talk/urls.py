from django.urls import path

from adventures.talk import commands, views
from campaigns.web.actions import action

urlpatterns = [
    path("talk/", views.say, name="talk"),
    path("whisper/", action(commands.talk, commands.WhisperForm), name="whisper"),
    path(
        "talk/<uuid:entry>/take-back/",
        action(commands.take_back_message, commands.TakeBackForm),
        name="take-back-message",
    ),
]
