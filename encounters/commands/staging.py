"""Preparing, starting, pausing and ending encounters, and who is in them."""

from collections.abc import Sequence

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import EncounterBegins, EncounterEnds, Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.models import Adventure
from campaigns.web.forms import Edits, apply_edits
from characters import prompts, roster
from characters.commands import people
from characters.models import Character, Decision, Prompt
from encounters import holding, rounds
from encounters.fight import Fight, fight_of
from encounters.models import Encounter, Participant
from ghosts.commands import cards, secrets
from ghosts.models import Ghost, GhostCard
from ghosts.models.ghost import ENSLAVED
from rules.refusal import Refusal
from toolkit.wires import Hook

State = Encounter.State
MOST_PARTICIPANTS = 60
standing_down: Hook[[Game, Character]] = Hook("someone is out of an encounter that had begun")
squaring_up: Hook[[Game, Fight]] = Hook("an encounter is about to begin")


@command("prepare_encounter")
def prepare_encounter(
    game: Game,
    name: str,
    people: Sequence[Character] = (),
    card: GhostCard | None = None,
    notes: str = "",
    adventure: Adventure | None = None,
    start: bool = False,
) -> Encounter:
    job = adventure.id if adventure else game.campaign.adventure_id
    encounter = game.add(Encounter(name=name, notes=notes, adventure_id=job))
    game.say(Kind.ENCOUNTER, f"Prepared: {name}.", needs=GHOSTMASTER_ONLY)
    for person in people:
        enter(game, encounter, person)
    if card:
        add_ghost.play(game, encounter, card)
    if start:
        start_encounter.play(game, encounter)
    return encounter


@command("edit_encounter")
def edit_encounter(game: Game, encounter: Encounter, edits: Edits) -> None:
    apply_edits(encounter, edits)
    game.say(Kind.ENCOUNTER, f"Edited: {encounter.name}.", needs=GHOSTMASTER_ONLY)


def _check_not_elsewhere(game: Game, encounter: Encounter, character: Character) -> None:
    for place in game.all(Participant):
        if place.character_id == character.id and place.encounter_id != encounter.id:
            other = game.get(Encounter, place.encounter_id)
            game.read(other)
            if other.running:
                raise Refusal(f"{character.name} is in {other.name}. Take them out of it, or pause it.")


def enter(game: Game, encounter: Encounter, character: Character) -> Participant:
    fight = Fight(game, encounter)
    if encounter.state == State.OVER:
        raise Refusal("That encounter is over.")
    if fight.place_of(character.id):
        raise Refusal(f"{character.name} is already in this encounter.")
    if len(fight.everyone()) >= MOST_PARTICIPANTS:
        raise Refusal(f"An encounter holds at most {MOST_PARTICIPANTS}.")
    if encounter.state != State.PREPARED:
        _come_back(game, character)
    participant = game.add(Participant(encounter_id=encounter.id, character_id=character.id))
    rounds.count_initiative(game, participant)
    if encounter.running:
        _check_not_elsewhere(game, encounter, character)
        _step_in(game, character)
    needs = "" if encounter.running and not character.is_ghost else GHOSTMASTER_ONLY
    game.say(Kind.ENCOUNTER, character, f" joins {encounter.name}.", needs=needs)
    return participant


def fill(game: Game, encounter: Encounter, characters: Sequence[Character]) -> None:
    """Everyone at once, into a prepared encounter that has nobody in it."""
    if len(characters) > MOST_PARTICIPANTS:
        raise Refusal(f"An encounter holds at most {MOST_PARTICIPANTS}.")
    for character in characters:
        game.read(character)
        rounds.count_initiative(
            game, game.add(Participant(encounter_id=encounter.id, character_id=character.id))
        )


def _come_back(game: Game, character: Character) -> None:
    """A ghost that had fled or was dispelled returns, and leaves the encounter that it vanished from."""
    if isinstance(character, Ghost) and character.fate in Ghost.AWAY:
        character.fate = Ghost.Fate.AT_LARGE
        for place in game.all(Participant):
            if (
                place.character_id == character.id
                and Fight.around(game, place).encounter.state != State.PREPARED
            ):
                game.remove(place)


def _step_in(game: Game, character: Character) -> None:
    if not character.is_ghost:
        game.reveal(character.presence_key)


@command("add_participants")
def add_participants(game: Game, encounter: Encounter, characters: Sequence[Character]) -> None:
    for character in characters:
        enter(game, encounter, character)


@command("add_bystander")
def add_bystander(game: Game, encounter: Encounter) -> None:
    bystander = people.make_bystander.play(game, seen=encounter.running)
    assert isinstance(bystander, Character)
    enter(game, encounter, bystander)


@command("add_ghost")
def add_ghost(
    game: Game, encounter: Encounter, card: GhostCard, power: int | None = None, known: Sequence[str] = ()
) -> Ghost:
    ghost = cards.summon(game, card, power)
    bring_on(game, encounter, ghost, known)
    return ghost


def bring_on(game: Game, encounter: Encounter, ghost: Ghost, known: Sequence[str]) -> None:
    """The players learn of it when they can see it, which is once the encounter is running."""
    participant = enter(game, encounter, ghost)
    if encounter.running:
        secrets.disclose(game, ghost, known)
    else:
        participant.known = tuple(known)


@command("conjure_ghost")
def conjure_ghost(
    game: Game, encounter: Encounter, toughness: int, power: int | None = None, known: Sequence[str] = ()
) -> object:
    """Rolls up a new card and puts it straight in."""
    card = cards.roll_up(game, toughness, **{"power": power} if power else {})
    return add_ghost.play(game, encounter, card, known=known)


@command("remove_participant")
def remove_participant(game: Game, participant: Participant) -> None:
    fight = Fight.around(game, participant)
    needs = "" if fight.encounter.running else GHOSTMASTER_ONLY
    game.say(Kind.ENCOUNTER, fight.character(participant), f" leaves {fight.encounter.name}.", needs=needs)
    leave(game, fight, participant)


@command("leave_out")
def leave_out(game: Game, participant: Participant) -> None:
    """A ghost that was planned, and is not wanted after all. Its card stays in the bestiary."""
    fight = Fight.around(game, participant)
    ghost = fight.character(participant)
    if not isinstance(ghost, Ghost) or fight.is_seen(participant):
        raise Refusal("Only a ghost that the players have not seen can be left out.")
    game.say(Kind.ENCOUNTER, ghost, f" is left out of {fight.encounter.name}.", needs=GHOSTMASTER_ONLY)
    leave(game, fight, participant)
    _unplan(game, ghost)


def _unplan(game: Game, character: Character) -> None:
    if isinstance(character, Ghost) and _never_played(game, character):
        cards.unsummon(game, character)
        take_back(game, character)


def stand_down(game: Game, fight: Fight, participant: Participant) -> None:
    """Ends everything in the encounter that hangs on this participant."""
    holding.let_go(game, fight, participant.character_id)
    holding.release(game, fight, participant)
    participant.volley = ()
    for prompt in fight.about(participant):
        prompts.withdraw(game, prompt)
    asked_here = [prompt for prompt in game.all(Prompt) if prompt.encounter == fight.encounter.id]
    prompts.leave_groups(game, participant.character_id, asked_here)
    for other in fight.everyone():
        if other.aim == participant.id:
            other.status, other.aim, other.out_of_turn = Participant.Status.UP, None, True
    busy_elsewhere = not fight.encounter.running and fight_of(game, participant.character_id)
    if fight.encounter.state != State.PREPARED and not busy_elsewhere:
        standing_down(game, fight.character(participant))


def leave(game: Game, fight: Fight, participant: Participant) -> None:
    stand_down(game, fight, participant)
    game.remove(participant)


def leave_every_encounter(game: Game, character: Character) -> None:
    for participant in game.all(Participant):
        if participant.character_id == character.id:
            fight = Fight.around(game, participant)
            # A ghost's fate stays on show where it met it.
            (stand_down if character.is_ghost and fight.encounter.running else leave)(
                game, fight, participant
            )


@command("start_encounter")
def start_encounter(game: Game, encounter: Encounter) -> Encounter:
    """Starts a prepared encounter, or resumes a paused one where it stopped."""
    if encounter.state not in (State.PREPARED, State.PAUSED):
        raise Refusal(f"That encounter is already {encounter.state}.")
    fight, resumed = Fight(game, encounter), encounter.state == State.PAUSED
    if not fight.everyone():
        raise Refusal("Nobody is in this encounter yet.")
    for _, ghost in [] if resumed else list(fight.ghosts()):
        _come_back(game, ghost)
    extras = [each for each in map(fight.character, fight.in_play()) if each.kind == Character.Kind.EXTRA]
    met = [each for each in extras if not (resumed and game.is_revealed(each.presence_key))]
    for character in map(fight.character, fight.in_play()):
        _check_not_elsewhere(game, encounter, character)
        _step_in(game, character)
    if not resumed:
        squaring_up(game, fight)
    encounter.state = State.RUNNING
    game.reveal(encounter.presence_key)
    event = None if resumed else EncounterBegins(encounter.id)
    game.say(Kind.ENCOUNTER, f"{encounter.name} {'resumes' if resumed else 'begins'}.", event=event)
    if met:
        names = [piece for each in met for piece in (", ", each)]
        game.say(Kind.ENCOUNTER, "Also there: ", *names[1:], ".")
    for participant, ghost in fight.ghosts():
        known, participant.known = participant.known, ()
        secrets.disclose(game, ghost, known)
    if not resumed:
        rounds.begin_round(game, fight)
    return encounter


@command("pause_encounter")
def pause_encounter(game: Game, encounter: Encounter) -> None:
    if not encounter.running:
        raise Refusal("This encounter is not running.")
    encounter.state = State.PAUSED
    game.say(Kind.ENCOUNTER, f"{encounter.name} is paused.")


@command("end_encounter")
def end_encounter(game: Game, encounter: Encounter) -> None:
    if encounter.state == State.OVER:
        raise Refusal("That encounter is already over.")
    fight, unplayed = Fight(game, encounter), encounter.state == State.PREPARED
    game.say(
        Kind.ENCOUNTER,
        f"{encounter.name} is {'discarded' if unplayed else 'over'}.",
        needs=encounter.presence_key,
        event=None if unplayed else EncounterEnds(encounter.id),
    )
    rounds.call_off_prompts(game, fight)
    for participant in fight.everyone():
        participant.hold = None
    for participant in fight.everyone():
        leave(game, fight, participant)
        if unplayed:
            _unplan(game, fight.character(participant))
    encounter.state = State.OVER
    if unplayed:
        game.remove(encounter)


def take_back(game: Game, character: Character) -> None:
    """Removes someone from the world, with their open rolls and whatever was waiting on them."""
    people.leave_play(game, character)
    decisions = [each for each in game.all(Decision) if each.character_id == character.id]
    for row in (character, *roster.effects_on(game, character), *decisions):
        game.remove(row)


def _never_played(game: Game, ghost: Ghost) -> bool:
    elsewhere = any(each.character_id == ghost.id for each in game.all(Participant))
    has_victims = any(effect.amount or effect.kind != ENSLAVED for effect in ghost.sustaining(game))
    return not (elsewhere or has_victims or game.is_revealed(ghost.presence_key))
