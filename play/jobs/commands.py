from campaigns.boundary import command
from campaigns.game import Game
from campaigns.models import Adventure
from play.adventures.commands import open_adventure
from play.jobs.job import Job
from play.scenes import running_order
from play.scenes.commands.playing import begin_scene
from play.scenes.script import stage


@command("take_job")
def take_job(game: Game, job: Job, begin: bool = True) -> Adventure:
    adventure = stage(game, job.script())
    if begin:
        open_adventure.play(game, adventure)
        begin_scene.play(game, running_order.scenes_of(game, adventure.id)[0])
    return adventure
