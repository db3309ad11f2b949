"""The rules reference: a page, a look-up in the dialog, or one rule inside the form that it explains."""

from dataclasses import asdict
from typing import TypedDict

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.safestring import SafeString

from campaigns.members.seats import Seat, member_view
from journal import markdown
from screens.reference import glossary, rulebook
from screens.reference.look_ups import htmx, look_up

LONGEST_QUERY = 200


class RulesPage(TypedDict):
    query: str
    topics: list[rulebook.RuleTopic]
    found: list[tuple[rulebook.RuleTopic, str]]
    settings: list[rulebook.RuleSetting]


@member_view
def contents(request: HttpRequest, seat: Seat, /) -> HttpResponse:
    rules, query = seat.campaign.house_rules, request.GET.get("q", "").strip()[:LONGEST_QUERY]
    topics = rulebook.topics(seat.campaign)
    context: RulesPage = {
        "query": query,
        "topics": topics,
        "found": rulebook.search(topics, query) if query else [],
        "settings": [rulebook.setting(rules, name) for name in asdict(rules)],
    }
    return look_up(request, "reference", "Rules", context, ["rules-found"])


class RulePage(TypedDict):
    topic: rulebook.RuleTopic
    level: int
    body: SafeString
    previous: rulebook.RuleTopic | None
    next: rulebook.RuleTopic | None


@member_view
def rule(request: HttpRequest, seat: Seat, /, slug: str) -> HttpResponse:
    topics = rulebook.topics(seat.campaign)
    place = next((place for place, topic in enumerate(topics) if topic.slug == slug), None)
    if place is None:
        raise Http404
    addresses = {topic.title: seat.address("rule", topic.slug) for topic in topics}
    topic, level = topics[place], 3 if htmx(request) else 2
    context: RulePage = {
        "topic": topic,
        "level": level,
        "body": markdown.render(topic.body, links=addresses.get, top=level),
        "previous": topics[place - 1] if place else None,
        "next": topics[place + 1] if place + 1 < len(topics) else None,
    }
    return look_up(request, "rule", topic.title, context, ["rule-in-form"])


@member_view
def terms(request: HttpRequest, seat: Seat, /) -> HttpResponse:
    return look_up(request, "glossary", "Glossary", {"terms": glossary.terms(seat)})
