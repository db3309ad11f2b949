from django.urls import path

from adventures.nights import commands, views
from campaigns.web.actions import action

urlpatterns = [
    path("nights/", views.nights, name="nights"),
    path("nights/<int:number>/", views.night, name="night"),
    path("nights/end/", action(commands.end_night, commands.EndNightForm), name="end-night"),
    path("nights/begin/", action(commands.begin_night), name="begin-night"),
    path("nights/line/", action(commands.star_line, commands.StarLineForm), name="star-line"),
    path("nights/with/<uuid:person>/", views.history, name="history"),
    path("log/<uuid:entry>/star/", action(commands.star_moment), name="star-moment"),
    path("log/<uuid:entry>/unstar/", action(commands.unstar_moment), name="unstar-moment"),
]
