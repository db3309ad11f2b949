from django.urls import path

from campaigns.engine.undo import undo
from campaigns.members import knocks, membership
from campaigns.web import people
from campaigns.web.actions import action, page
from campaigns.web.house_rules import HouseRulesForm, change_house_rules

urlpatterns = [
    path("people/", people.everyone, name="people"),
    path("people/me/", people.my_seat, name="my-seat"),
    path("people/me/link/", people.replace_my_link, name="replace-my-link"),
    path("people/add/", action(membership.add_member, people.MemberForm), name="add-member"),
    path("people/join-link/", action(membership.reissue_join_link), name="reissue-join-link"),
    path("people/<uuid:member>/", people.member_page, name="member"),
    path(
        "people/<uuid:member>/name/",
        action(membership.rename_member, people.RenameForm),
        name="rename-member",
    ),
    path(
        "people/<uuid:member>/link/",
        action(membership.reissue_link, people.ReplaceLinkForm),
        name="reissue-link",
    ),
    path(
        "people/<uuid:member>/remove/",
        action(membership.remove_member, people.RemoveMemberForm, then=page("people")),
        name="remove-member",
    ),
    path("door/<uuid:knock>/let-in/", action(knocks.let_in), name="let-in"),
    path("door/<uuid:knock>/turn-away/", action(knocks.turn_away), name="turn-away"),
    path(
        "rename/",
        action(membership.rename_campaign, people.FranchiseForm, then=page("people")),
        name="rename-campaign",
    ),
    path("house-rules/", action(change_house_rules, HouseRulesForm, then=page("play")), name="house-rules"),
    path("log/<uuid:entry>/undo/", action(undo), name="undo"),
]
