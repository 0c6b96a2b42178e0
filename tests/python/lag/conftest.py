import pytest

from claims_lag import Models


@pytest.fixture
def models(demo_out):
    """The SQL that the demo's build compiled."""
    return Models(demo_out / "target")
