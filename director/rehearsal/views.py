from typing import TypedDict
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.members.seats import Seat, ghostmaster_view
from campaigns.models import Adventure
from director.rehearsal import apart, company
from director.rehearsal.report import Findings
from exchange.adventures import writing
from rules.refusal import Refusal
from toolkit.subprocesses import heavy, in_subprocess


class RehearsalPage(TypedDict):
    job: Adventure
    team: list[str]
    runs: int
    findings: Findings | None
    problem: str


@heavy
@ghostmaster_view
def rehearsal(request: HttpRequest, seat: Seat, adventure: UUID) -> HttpResponse:
    job, team = seat.find(Adventure, adventure), company.standing_in_for(seat.table)
    names = [each.name for each in team]
    page: RehearsalPage = {"job": job, "team": names, "runs": apart.RUNS, "findings": None, "problem": ""}
    if request.method == "POST":
        file, rules = writing.write(job), seat.campaign.house_rules
        try:
            page["findings"] = in_subprocess(apart.rehearse, file.name, file.data, team, rules, apart.RUNS)
        except Refusal as refusal:
            page["problem"] = str(refusal)
    return render(request, "director/rehearsal.html", page)
