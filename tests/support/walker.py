"""Plays a campaign as its members would: by pressing what their pages offer, and filling in what opens."""

import json
from collections import Counter
from dataclasses import dataclass
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from django.urls import resolve

CONTROLS = "[hx-post], [hx-get], form[method=post]"
FIELDS = "input[name], select[name], textarea[name]"
WORDS = ("Toast", "A long ladder", "Ça va <b>bien</b>", "幽霊")
# Typed into each long text of the Ghostmaster's.
ASIDE = "%% xyzzy_typed %%"


@dataclass(frozen=True)
class Press:
    address: str
    data: dict

    @property
    def route(self):
        return route_of(self.address)


def route_of(address):
    return resolve(urlsplit(address).path).url_name or ""


def _address(tag):
    return tag.get("hx-post") or tag.get("hx-get") or tag.get("action") or tag.get("href") or ""


class Walker:
    """`avoiding` says which routes to leave alone. `watch` is given all that each member is sent."""

    def __init__(self, firm, chance, avoiding, watch):
        self.firm, self.chance, self.avoiding, self.watch = firm, chance, avoiding, watch
        self.clients = {member: firm.browser(member, htmx=False) for member in (firm.gm, *firm.players)}
        self.tried, self.trail = Counter(), []

    def send(self, member, address, data=None, *, htmx=True):
        self.trail.append(f"{member.name}: {route_of(address)} {'' if data is None else data}")
        client, headers = self.clients[member], {"HX-Request": "true"} if htmx else {}
        if data is None:
            response = client.get(address, headers=headers, follow=True)
        else:
            response = client.post(address, data, headers=headers)
        is_html = "html" in response.get("Content-Type", "") and not response.streaming
        self.watch(member, html := response.text if is_html else "")
        return response.status_code, html

    def read(self, member, address, *, htmx=True):
        status, html = self.send(member, address, htmx=htmx)
        assert status in (200, 422), f"{route_of(address)} is offered, and answers {status}."
        return BeautifulSoup(html, "html.parser")

    def _choose(self, tags):
        """What has been tried least is likeliest."""
        routes = {}
        for tag in tags:
            address = _address(tag)
            if address.startswith(f"/c/{self.firm.id}/") and not tag.has_attr("disabled"):
                routes.setdefault(route_of(address), []).append(tag)
        if not (names := [name for name in routes if not self.avoiding(name)]):
            return None
        [name] = self.chance.choices(names, [(1 + self.tried[each]) ** -2 for each in names])
        self.tried[name] += 1
        return self.chance.choice(routes[name])

    def find_a_press(self, member):
        """Half the time it is what the game is waiting for, so that play gets somewhere."""
        page = self.read(member, self.firm.url("play"), htmx=False)
        urgent = page.select(f":is(#region-next, #region-demands) :is({CONTROLS})")
        if urgent and self.chance.random() < 0.5:
            tag = self._choose(urgent[:1] if member.is_ghostmaster else urgent)
        else:
            if self.chance.random() < 0.25 and (link := self._choose(page.select("a[href]"))):
                page = self.read(member, link["href"], htmx=False)
            tag = self._choose(page.select(CONTROLS))
        if tag and tag.has_attr("hx-get"):
            tag = self._choose(self.read(member, tag["hx-get"]).select("form[hx-post], form[method=post]"))
        if tag is None:
            return None
        form = tag if tag.name == "form" else tag.find_parent("form")
        data = self._filled(form, member) if form else {}
        return Press(_address(tag), data | json.loads(tag.get("hx-vals", "{}")))

    def _filled(self, form, member):
        fields = {}
        for field in form.select(FIELDS):
            if not field.has_attr("disabled") and field.get("type") not in ("file", "submit"):
                fields.setdefault(field["name"], []).append(field)
        return {name: self._answer(group, member) for name, group in fields.items()}

    def _answer(self, group, member):
        field, chance = group[0], self.chance
        kind, whim = field.get("type", field.name), chance.random() < 0.2
        if kind in ("radio", "checkbox", "select"):
            options = field.select("option:not([disabled])") if kind == "select" else group
            chosen = [each for each in options if each.has_attr("checked") or each.has_attr("selected")]
            if whim or not (chosen or (kind == "checkbox" and len(group) == 1)):
                chosen = chance.sample(options, min(len(options), 1))
            return [each.get("value", "on") for each in chosen]
        given = field.text.strip() if kind == "textarea" else field.get("value", "")
        if kind == "hidden" or field["name"] == "faces":
            return given
        if kind == "textarea":
            return f"{given or chance.choice(WORDS)} {ASIDE * member.is_ghostmaster}"
        if kind == "number" or field.get("inputmode") in ("numeric", "decimal"):
            wanted = whim or (field.has_attr("required") and not given)
            return str(min(int(field.get("max", 9)), chance.randint(1, 4))) if wanted else given
        return given or chance.choice(WORDS) * (whim or field.has_attr("required") or "help" in field["name"])
