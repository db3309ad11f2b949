"""Turning solid, and sharing Power between Moves and Muscles."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.urls import path

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import GhostActs, Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.web.actions import action
from encounters.fight import fight_of
from encounters.haunting.acting import GhostActionForm, check_at_large, spend_action
from encounters.haunting.attempt import Attempt
from encounters.haunting.behaviour import Behaviour, Button
from ghosts.models import Ghost
from rules.abilities import Does, ways_to_share
from rules.pools import Trait
from rules.refusal import Refusal


@command("materialize")
def materialize(game: Game, ghost: Ghost, moves: int, freely: bool = False) -> None:
    """Turning solid is an action. Sharing anew is not, but happens once a round."""
    check_at_large(ghost)
    fight = fight_of(game, ghost.id)
    place = fight.place_of(ghost.id) if fight else None
    if not ghost.is_solid:
        ability = ghost.ability_that(Does.MATERIALIZE)
        if ability is None or (ghost.is_demon and not ghost.power_for(ability)):
            raise Refusal(f"{ghost.name} cannot materialize{' until it has fed' if ability else ''}.")
        game.say(Kind.ABILITY, ghost, " turns solid.", event=GhostActs(ghost.id))
        spend_action(game, ghost, freely)
    elif place and place.hold and not freely:
        raise Refusal(f"{ghost.name} is held, and can only struggle.")
    elif place and place.shared and not freely:
        raise Refusal("It has already shared out its Power this round.")
    shares = next((way for way in ways_to_share(ghost.power_to_share) if way[0] == moves), None)
    if shares is None:
        raise Refusal(f"Moves and Muscles need at least 1 each, out of Power {ghost.power_to_share}.")
    ghost.shares = shares
    if place:
        place.shared = True
    game.say(Kind.ABILITY, ghost, f" has Moves {shares[0]} and Muscles {shares[1]}.", needs=GHOSTMASTER_ONLY)


@command("dematerialize")
def dematerialize(game: Game, ghost: Ghost) -> None:
    if ghost.materialized or not ghost.shares:
        raise Refusal(f"{ghost.name} is {'solid for good' if ghost.materialized else 'not solid'}.")
    ghost.shares = ()
    game.say(Kind.ABILITY, ghost, " is no longer solid.")


class MaterializeForm(GhostActionForm):
    submit = "Share it out"
    rule = "abilities"
    intro = "Moves is for initiative (from next round), movement and dodging. Muscles is for brawling."

    moves = forms.TypedChoiceField(label="Its Power goes to", coerce=int)

    def prepare(self) -> None:
        super().prepare()
        self.drop("faces", "adjustment")
        self.title = f"{self.ghost.name}: Moves and Muscles"
        ways = ways_to_share(self.ghost.power_to_share)
        self.choose_from("moves", [(moves, f"Moves {moves}, Muscles {muscles}") for moves, muscles in ways])
        self.initial["moves"] = self.ghost.scores(self.table).get(
            Trait.MOVES, (self.ghost.power_to_share + 1) // 2
        )
        if self.place and self.ghost.is_solid and not self.place.hold:
            self.fields["freely"].label = "It has shared this round: let it do so again"
            self.tucked = ()
            if not self.place.shared:
                self.drop("freely")

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data


def _check(game: Game, ghost: Ghost, attempt: Attempt) -> None:
    raise Refusal("To materialize, share its Power between Moves and Muscles.")


def _buttons(state: State, ghost: Ghost) -> Iterator[Button]:
    if ghost.is_solid:
        yield Button("Share Power anew", "materialize", opens_form=True)
    if ghost.is_solid and not ghost.materialized:
        yield Button("Stop being solid", "dematerialize")


BEHAVIOUR = Behaviour(
    label="The ghost turns solid",
    used_through=materialize,
    usable=lambda ghost: not ghost.is_solid,
    check=_check,
    routes=[
        path(
            "ghosts/<uuid:ghost>/materialize/",
            action(materialize, MaterializeForm, ghost=Ghost),
            name="materialize",
        ),
        path("ghosts/<uuid:ghost>/dematerialize/", action(dematerialize, ghost=Ghost), name="dematerialize"),
    ],
    ghost_buttons=_buttons,
)
