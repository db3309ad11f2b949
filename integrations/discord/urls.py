from django.urls import path

from campaigns.web.actions import action
from integrations.discord import commands, forms, views

urlpatterns = [
    path("", views.page, name="discord"),
    path("connect/", action(commands.connect, forms.ConnectForm), name="connect-discord"),
    path("topics/", action(commands.choose_topics, forms.TopicsForm), name="discord-topics"),
    path("test/", action(commands.send_a_test), name="test-discord"),
    path("disconnect/", action(commands.disconnect, forms.DisconnectForm), name="disconnect-discord"),
    path("me/", action(commands.set_handle, forms.HandleForm), name="discord-id"),
]
