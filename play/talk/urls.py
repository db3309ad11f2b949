from django.urls import path

from campaigns.actions import action
from play.talk import commands

urlpatterns = [
    path("talk/", action(commands.talk, commands.TalkForm), name="talk"),
    path("whisper/", action(commands.talk, commands.WhisperForm), name="whisper"),
]
