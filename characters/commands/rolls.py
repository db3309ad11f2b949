from collections.abc import Mapping, Sequence
from uuid import UUID

from msgspec.structs import replace

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Gone
from campaigns.log.events import Figure, Kind, RollCalled
from campaigns.log.history import SECRET_ROLL
from campaigns.log.wording import GHOSTMASTER_ONLY, Piece, Wording, secret, word
from campaigns.models import Entry
from characters import prompts, rolling
from characters.models import Ask, Character, Decision, Prompt
from characters.models.effect import plays
from characters.rolling import BEST, Choice
from rules.dice import Outcome
from rules.pools import Trait, Use
from rules.refusal import Refusal


def check_plays(game: Game, character: Character) -> None:
    game.check_controls(character)
    if not plays(game.seat, character):
        raise Refusal(f"{character.name} is a demon’s slave, and the Ghostmaster plays them for now.")


def _purpose(reason: str) -> Wording:
    return word(f"({reason})") if reason else ()


def _secrecy(game: Game, is_secret: bool) -> str:
    if is_secret:
        game.check_ghostmaster("roll in secret")
    return SECRET_ROLL + game.entry.id.hex if is_secret else ""


@command("roll", players=True)
def roll(
    game: Game,
    character: Character,
    choice: Choice = BEST,
    difficulty: int | None = None,
    reason: str = "",
    is_secret: bool = False,
) -> None:
    """A roll nobody asked for. A player's, without a difficulty, waits for the Ghostmaster's judgement."""
    check_plays(game, character)
    to_judge = difficulty is None and not game.member.is_ghostmaster
    ask = Ask(
        _purpose(reason), difficulty=difficulty, needs=_secrecy(game, is_secret), complicates=not to_judge
    )
    answer = rolling.throw(game, character, ask, choice)
    thrown = rolling.announce(game, character, ask, answer)
    if to_judge:
        summary = f"{character.name} rolled {answer.roll.total} on {answer.pool.name}"
        summary += f" ({reason})" if reason else ""
        rolling.leave_on_desk(game, Decision.Kind.JUDGE, character, summary, throw=thrown)


@command("judge")
def judge(game: Game, decision: Decision, difficulty: int | None = None, succeeds: bool = False) -> None:
    if decision.kind != Decision.Kind.JUDGE or decision.throw is None:
        raise Refusal("That is not a roll waiting to be judged.")
    game.remove(decision)
    character, rolled = game.get(Character, decision.character_id), decision.throw.roll
    outcome = Outcome.of(succeeds, rolled.ghost) if difficulty is None else rolled.against(difficulty)
    thrown = replace(decision.throw, outcome=outcome)
    against = "" if difficulty is None else f" against {difficulty}"
    game.say(
        Kind.JUDGEMENT,
        f"{game.table.whoever_runs_it} judges ",
        character,
        f"’s {rolled.total}{against}.",
        throw=thrown,
    )
    if rolled.ghost:
        rolling.complicate(game, character, decision.summary, thrown)


@command("record_complication")
def record_complication(game: Game, decision: Decision, text: str) -> None:
    game.remove(decision)
    character = game.get(Character, decision.character_id)
    heading = "A twist in favour of " if character.is_ghost else "Complication for "
    game.say(Kind.COMPLICATION, heading, character, f": {text}", needs=decision.needs)


@command("dismiss")
def dismiss(game: Game, decision: Decision) -> None:
    game.remove(decision)
    game.say(Kind.RULING, f"Let pass: {decision.summary}", needs=GHOSTMASTER_ONLY)


@command("reveal_roll")
def reveal_roll(game: Game, roll: UUID) -> None:
    """`roll` is the entry in which the secret roll was made."""
    if game.is_revealed(SECRET_ROLL + roll.hex):
        raise Refusal("That roll has already been revealed.")
    entry = Entry.objects.filter(campaign=game.campaign, id=roll, reversal=None).first()
    throws = [line.throw for line in entry.lines if line.throw] if entry else []
    if not throws:
        raise Gone
    roller = game.get(Character, throws[0].roller)
    if roller.is_ghost and not game.is_revealed(roller.presence_key):
        raise Refusal(f"The players do not know that {roller.name} is there. Let it appear first.")
    game.read(roll)
    game.reveal(roller.presence_key)
    game.reveal(SECRET_ROLL + roll.hex)
    game.say(Kind.REVEAL, "The Ghostmaster reveals an earlier roll.")


def _called(pool: Sequence[str]) -> Ask:
    """`pool` names what to roll, best first: a use, or a Talent and then its Trait, or a Trait."""
    if pool[0] in list(Use):
        return Ask(traits=(Use(pool[0]).trait,), use=Use(pool[0]))
    return Ask(traits=(Trait(pool[-1].lower()),), suggested=tuple(pool))


@command("call_for_roll")
def call_for_roll(
    game: Game,
    stars: Sequence[Character],
    pool: Sequence[str],
    difficulty: int,
    hidden: bool = False,
    reason: str = "",
) -> None:
    put_a_call(game, {tuple(pool): stars}, difficulty, hidden, reason)


def put_a_call(
    game: Game,
    by_pool: Mapping[tuple[str, ...], Sequence[Character]],
    difficulty: int,
    hidden: bool,
    reason: str = "",
) -> None:
    """One line in the log, however many are asked, and whatever each is to roll."""
    needs = GHOSTMASTER_ONLY if hidden else ""
    rollers = [star for stars in by_pool.values() for star in stars]
    if not rollers:
        return
    who: list[Piece] = []
    for pool, stars in by_pool.items():
        verb = "to roll" if who else f"{'is' if len(stars) == 1 else 'are'} called on to roll"
        who += ["; " if who else "", *_listed(stars), f" {verb} {pool[0]}"]
    game.say(
        Kind.PROMPT,
        *who,
        secret(needs, "," if len(by_pool) > 1 else "", f" against {difficulty}"),
        f" ({reason})." if reason else ".",
        event=RollCalled(rollers[0].id, Figure(difficulty, needs), tuple(each.id for each in rollers[1:])),
    )
    for pool, stars in by_pool.items():
        ask = replace(_called(pool), purpose=_purpose(reason), difficulty=difficulty, difficulty_needs=needs)
        for star in stars:
            prompts.put(game, "call", (star, ask))


def _listed(characters: Sequence[Character]) -> list[Piece]:
    *first, last = characters
    pieces: list[Piece] = [piece for each in first for piece in (", ", each)]
    return [*pieces[1:], " and " if first else "", last]


@command("oppose")
def oppose(
    game: Game,
    attacker: Character,
    defender: Character,
    attack: Sequence[str],
    defence: Sequence[str],
    reason: str = "",
) -> None:
    if attacker == defender:
        raise Refusal("An opposed roll takes two.")
    questions = []
    for character, other, pool in ((attacker, defender, attack), (defender, attacker, defence)):
        if not character.is_ghost:
            game.reveal(character.presence_key)
        purpose = word("to beat ", other, f" ({reason})" if reason else "")
        questions.append((character, replace(_called(pool), purpose=purpose, sealed=True, armed=True)))
    game.say(Kind.PROMPT, attacker, " takes on ", defender, f" ({reason})." if reason else ".")
    prompts.put(game, "opposed", *questions)


def compare(game: Game, group: list[Prompt]) -> None:
    attacker, defender = (prompts.side(game, prompt) for prompt in group)
    margin = rolling.announce_opposed(game, attacker, defender)
    game.say(Kind.RESULT, (attacker if margin >= 0 else defender)[0], " wins the exchange.")


@command("answer_prompt", players=True)
def answer_prompt(game: Game, prompt: Prompt, choice: Choice = BEST) -> None:
    check_plays(game, game.get(Character, prompt.character_id))
    prompts.answer(game, prompt, choice)


@command("decline_prompt", players=True)
def decline_prompt(game: Game, prompt: Prompt) -> None:
    check_plays(game, game.get(Character, prompt.character_id))
    prompts.answer(game, prompt, None)


@command("withdraw_prompt")
def withdraw_prompt(game: Game, prompt: Prompt) -> None:
    character = game.get(Character, prompt.character_id)
    game.say(Kind.PROMPT, "The Ghostmaster calls off ", character, "’s roll.", needs=character.numbers_key)
    prompts.leave_groups(game, character.id, [prompt])


@command("withdraw_group")
def withdraw_group(game: Game, prompt: Prompt) -> None:
    """Calls off everyone's roll, such as a whole struggle."""
    game.say(Kind.PROMPT, "The Ghostmaster calls off everyone’s roll.", needs=prompt.ask.needs)
    prompts.withdraw(game, prompt)
