urlpatterns = []
site_urlpatterns = []
