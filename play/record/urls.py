from django.urls import path

from play.record import log

urlpatterns = [path("log/", log.log, name="log")]
