"""A rolled job needs nothing retyped: whatever its text asks for is a control."""

import random
import re
from dataclasses import replace

from adventures.scenes.cues.breakage import Breakage
from adventures.scenes.cues.clue import WrittenClue
from adventures.scenes.cues.encounter import Showdown
from adventures.scenes.cues.link import Link
from adventures.scenes.cues.roll import WrittenRoll
from adventures.scenes.marking import mark
from campaigns.content import shipped_rows
from characters.models import CatalogueTalent
from jobs.generator import JobGenerator
from rules.pools import Trait


def test_every_roll_clue_breakage_and_link_in_the_tables_is_understood():
    talents = frozenset((row["name"], Trait(row["trait"])) for _, row in shipped_rows(CatalogueTalent))
    generator = JobGenerator.shipped()
    first = next(generator.jobs(random.Random(1)))
    for n in range(max(map(len, generator.tables.values()))):
        job = replace(first, **{part: rows[n % len(rows)] for part, rows in generator.tables.items()})
        script = job.script()
        text = "\n\n".join(scene.body for scene in script.scenes)
        marked = mark(text, talents)

        rolls = [roll.terms for roll in marked.all(WrittenRoll)]
        assert len(rolls) == len(re.findall(r"\b(?:Brains|Muscles|Moves|Cool) or ", text)), job.credits
        assert {(*roll.talents, *roll.traits) for roll in rolls} <= talents, job.credits
        assert {roll.opponent for roll in rolls} == {"", job.client.name}
        assert [clue.text for clue in marked.all(WrittenClue)][1:] == job.clues
        assert [each.cost > 0 for each in marked.all(Breakage)] == [True] * 3
        assert [each.names for each in marked.all(Showdown)] == [(script.encounters[0].name,)]
        named = {each.name for each in (*script.extras, *script.ghosts, *script.encounters)}
        assert {link.name for link in marked.all(Link)} == {*named, script.handouts[0].title}
