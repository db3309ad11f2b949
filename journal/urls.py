from django.urls import include, path

from campaigns.web.actions import action, page, page_of_subject
from journal import commands, forms, versions, views
from journal.models import Page

to_the_page = page_of_subject("page")

for_a_page = [
    path("", views.page, name="page"),
    path(
        "edit/", action(commands.edit_page, forms.EditPageForm, then=to_the_page, page=Page), name="edit-page"
    ),
    path("versions/", versions.versions, name="page-versions"),
    path("share/", action(commands.share_page, forms.SharePageForm, page=Page), name="share-page"),
    path(
        "remove/",
        action(commands.remove_page, forms.RemovePageForm, then=page("journal"), page=Page),
        name="remove-page",
    ),
    path("show/", action(commands.show_handout, page=Page), name="show-page"),
    path("put-away/", action(commands.put_away, page=Page), name="put-away"),
    path("pictures/<uuid:picture>/", views.picture, name="page-picture"),
    path(
        "pictures/<uuid:picture>/remove/", action(commands.remove_picture, page=Page), name="remove-picture"
    ),
]

urlpatterns = [
    path("journal/", views.journal, name="journal"),
    path("journal/new/", action(commands.write_page, forms.NewPageForm, then=to_the_page), name="write-page"),
    path("journal/show/", action(commands.show_handout, forms.ShowHandoutForm), name="show-handout"),
    path("journal/mentions/<uuid:subject>/", views.mentions, name="mentions"),
    path("journal/<uuid:page>/", include(for_a_page)),
]
