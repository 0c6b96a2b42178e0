import pytest

from planted_prescriptions import planted_tables
from wardhouse.tasks.prescribing import training
from wardhouse.tasks.prescribing.visits import Visits


@pytest.fixture(scope="session")
def tables():
    return planted_tables(3000, drugs=48, codes=60, treated_share=0.6)


@pytest.fixture(scope="session")
def visits(tables):
    return Visits.of(**tables)


@pytest.fixture(scope="session")
def trained(visits):
    return training.train(visits)
