import pytest


@pytest.fixture(scope="session")
def curling(shared_data):
    return shared_data / "curling"
