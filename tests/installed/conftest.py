import pytest
from support.installing import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
