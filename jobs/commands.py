from adventures.case_files.commands import open_adventure
from adventures.scenes import running_order
from adventures.scenes.commands.playing import begin_scene
from adventures.scenes.script import stage
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.models import Adventure
from jobs.job import Job


@command("take_job")
def take_job(game: Game, job: Job, begin: bool = True) -> Adventure:
    adventure = stage(game, job.script())
    if begin:
        open_adventure.play(game, adventure)
        begin_scene.play(game, running_order.scenes_of(game, adventure.id)[0])
    return adventure
