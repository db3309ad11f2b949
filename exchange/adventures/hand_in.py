from django import forms
from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from campaigns.members.seats import Seat, ghostmaster_view
from campaigns.web.forms import CommandForm
from exchange.adventures import previews
from exchange.adventures.views import answered, ask
from exchange.sources import convert
from toolkit.subprocesses import in_subprocess


class AdventureFileForm(CommandForm):
    title = "Import an adventure"
    submit = "Preview"

    file = forms.FileField(label="Choose a file", required=False)
    pasted = forms.CharField(
        label="Or paste", required=False, strip=False, widget=forms.Textarea({"rows": 5})
    )


@ghostmaster_view
def hand_in(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return ask(request, AdventureFileForm(seat=seat, subjects={}))
    form = AdventureFileForm(request.POST, request.FILES, seat=seat, subjects={})

    def begin() -> HttpResponse:
        file = form.cleaned_data["file"]
        data, name = (file.read(), file.name) if file else (form.cleaned_data["pasted"], "Pasted text")
        draft = previews.begin(seat.campaign, in_subprocess(convert, data, name), name)
        return HttpResponseClientRedirect(draft.get_absolute_url())

    return answered(request, form, begin)
