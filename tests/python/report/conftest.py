import pytest

from report_page import Report


@pytest.fixture(scope="session")
def report(demo_out):
    return Report((demo_out / "report.html").read_text(encoding="utf-8"))
