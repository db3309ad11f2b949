from django.urls import include, path

from adventures.models import Clue, Scene, SceneMap
from adventures.scenes import (
    case_board,
    case_file,
    cues,
    forms,
    map_forms,
    map_panels,
    party_panel,
    pictures,
    views,
)
from adventures.scenes.commands import (
    clues,
    contests,
    cutting,
    making,
    maps,
    playing,
    showdowns,
    splitting,
    strangers,
    writing,
)
from campaigns.members.seats import Seat
from campaigns.models import Adventure, Entry
from campaigns.web.actions import Seen, action
from characters.models import Person
from encounters.models import Encounter
from maps.forms import MoveForm, UseDoorForm


def _where_it_is_read(seat: Seat, entry: Entry) -> str:
    scene = entry.made(Scene)
    if scene.current or scene.adventure_id is None:
        return seat.address("play")
    before = Scene.objects.filter(adventure=scene.adventure_id, position__lt=scene.position).count()
    return seat.address("adventure", scene.adventure_id) + case_file.place_of(scene, before)


def _where_it_is_drawn(seat: Seat, entry: Entry) -> str:
    scene = seat.table.get(Scene, entry.made(SceneMap).scene_id)
    return "" if scene.current else seat.address("prepare-map", scene.id)


for_a_scene = [
    path("", views.scene, name="scene"),
    path(
        "edit/",
        action(writing.edit_scene, forms.EditSceneForm, then=_where_it_is_read, scene=Scene),
        name="edit-scene",
    ),
    path("add/", action(writing.add_to_scene, forms.AdditionForm, scene=Scene), name="add-to-scene"),
    path("move/", action(writing.move_scene, forms.MoveSceneForm, scene=Scene), name="move-scene"),
    path("merge/", action(cutting.merge_scene, scene=Scene), name="merge-scene"),
    path("remove/", action(writing.remove_scene, scene=Scene), name="remove-scene"),
    path("begin/", action(playing.begin_scene, scene=Scene), name="begin-scene"),
    path("cut-to/", action(splitting.cut_to, scene=Scene), name="cut-to"),
    path("regroup/", action(splitting.regroup, scene=Scene), name="regroup"),
    path("end/", action(playing.end_scene, scene=Scene), name="end-scene"),
    path("show/<uuid:picture>/", action(playing.show_scene_picture, scene=Scene), name="show-scene-picture"),
    *(route for kind in cues.every() for route in kind.routes),
    path(
        "map/",
        action(maps.lay_out_scene_map, map_forms.SceneMapForm, then=_where_it_is_drawn, scene=Scene),
        name="lay-out-scene-map",
    ),
    path("map/prepare/", map_panels.page, name="prepare-map"),
]

for_an_extra = [
    path("show/", action(playing.show_extra, extra=Person), name="show-extra"),
    path("speak/", action(playing.speak_as, forms.SpeechForm, extra=Person), name="speak-as"),
    path("oppose/", action(contests.oppose_extra, forms.ContestForm, extra=Person), name="oppose-extra"),
]

for_a_map = [
    path("ghosts/", action(maps.place_ghost, map_forms.PlaceGhostForm, chart=SceneMap), name="place-ghost"),
    path("swing/", action(maps.use_scene_door, UseDoorForm, chart=Seen(SceneMap)), name="use-scene-door"),
    path("remove/", action(maps.remove_scene_map, chart=SceneMap), name="remove-scene-map"),
    path("show/", action(maps.show_scene_map, map_forms.ShowMapForm, chart=SceneMap), name="show-scene-map"),
    path(
        "<uuid:person>/move/",
        action(maps.wander, MoveForm, chart=Seen(SceneMap), person=Person),
        name="wander",
    ),
    path("<uuid:person>/lift/", action(maps.wander_off, chart=SceneMap, person=Person), name="wander-off"),
]

urlpatterns = [
    path(
        "adventures/<uuid:adventure>/scenes/new/",
        action(writing.write_scene, forms.NewSceneForm, then=_where_it_is_read, adventure=Adventure),
        name="write-scene",
    ),
    path(
        "adventures/<uuid:adventure>/scenes/from-notes/",
        action(writing.cut_notes_into_scenes, adventure=Adventure),
        name="cut-notes",
    ),
    path("scenery/", include("adventures.scenery.urls")),
    path("scenes/improvise/", action(playing.improvise_scene), name="improvise-scene"),
    path("scenes/split/", action(splitting.send_stars, party_panel.SendStarsForm), name="send-stars"),
    path("scenes/stranger/", action(strangers.meet_a_stranger), name="meet-a-stranger"),
    path("scenes/put-away/", action(playing.clear_spotlight), name="clear-spotlight"),
    path("scenes/look-up/", views.look_up, name="look-up"),
    path("scenes/make/", action(making.make_linked, forms.MakeForm), name="make-linked"),
    path("scenes/pictures/<uuid:picture>/", pictures.picture, name="scene-picture"),
    path(
        "scenes/encounters/<uuid:encounter>/",
        action(showdowns.send_in_the_team, encounter=Encounter),
        name="send-in-the-team",
    ),
    path("scenes/extras/<uuid:extra>/", include(for_an_extra)),
    path("scenes/maps/<uuid:chart>/", include(for_a_map)),
    path("scenes/<uuid:scene>/", include(for_a_scene)),
    path("case-board/", case_board.page, name="case-board"),
    path("case-board/pin/", action(clues.pin_to_case_board, forms.PinForm), name="pin-note"),
    path("case-board/<uuid:clue>/share/", action(clues.share_clue, clue=Seen(Clue)), name="share-clue"),
    path("case-board/<uuid:clue>/remove/", action(clues.take_off_case_board, clue=Clue), name="remove-clue"),
]
