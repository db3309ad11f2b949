import pytest


@pytest.fixture
def shop(firm):
    """The usual cast, running the business, with nothing in the tin."""
    firm.house_rules(business="on")
    return firm
