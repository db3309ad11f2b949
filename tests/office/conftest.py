import pytest
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import User


def signed_in(user):
    client = Client()
    client.force_login(user)
    client.user = user
    return client


@pytest.fixture
def owner(db):
    return signed_in(User.objects.create_superuser("owner"))


@pytest.fixture
def editor(db):
    user = User.objects.create_user("editor", is_staff=True)
    user.groups.add(Group.objects.get(name="Content editor"))
    return signed_in(user)
