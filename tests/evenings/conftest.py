import pytest

from tests.evenings.helpers import Table


@pytest.fixture(params=["gamebook", "crusaders"])
def table(db, request):
    return Table(request.param)


@pytest.fixture
def heroes(db):
    return Table("gamebook")


@pytest.fixture
def crusaders(db):
    return Table("crusaders")
