from django.urls import path

from campaigns import membership, people
from campaigns.actions import action, page
from campaigns.house_rules import HouseRulesForm, change_house_rules
from campaigns.undo import undo

urlpatterns = [
    path("people/", people.people, name="people"),
    path("people/me/", people.my_seat, name="my-seat"),
    path("people/add/", action(membership.add_member, people.MemberForm), name="add-member"),
    path("people/join-link/", action(membership.reissue_join_link), name="reissue-join-link"),
    path("people/<uuid:member>/link/", action(membership.reissue_link), name="reissue-link"),
    path(
        "people/<uuid:member>/remove/",
        action(membership.remove_member, people.RemoveMemberForm),
        name="remove-member",
    ),
    path("rename/", action(membership.rename_campaign, people.FranchiseForm), name="rename-campaign"),
    path("house-rules/", action(change_house_rules, HouseRulesForm, then=page("play")), name="house-rules"),
    path("log/<uuid:entry>/undo/", action(undo), name="undo"),
]
