import pytest
from django.contrib.auth.models import Group
from django.test import Client

from tests.support.factories import UserFactory


def signed_in(user):
    client = Client()
    client.force_login(user)
    client.user = user
    return client


@pytest.fixture
def owner(db):
    return signed_in(UserFactory(owner=True, username="owner"))


@pytest.fixture
def editor(db):
    user = UserFactory(username="editor", is_staff=True)
    user.groups.add(Group.objects.get(name="Content editor"))
    return signed_in(user)
