from django.urls import path

from campaigns.actions import action
from play.talk import commands, views

urlpatterns = [
    path("talk/", views.say, name="talk"),
    path("whisper/", action(commands.talk, commands.WhisperForm), name="whisper"),
    path(
        "talk/<uuid:entry>/take-back/",
        action(commands.take_back_message, commands.TakeBackForm),
        name="take-back-message",
    ),
]
