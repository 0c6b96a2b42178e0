"""Tell a list of a care programme's members from spans of insurance, which go by the same name."""

from wardhouse.onboarding.placement import Placement
from wardhouse.onboarding.samples import Folder, Sample
from wardhouse.onboarding.synonyms import guess_columns, is_named_like
from wardhouse.reading.layout import Table
from wardhouse.reading.patterns import fits

ENROLMENTS = "enrolments"
_OF_COVER = ("plan", "payer", "birth", "sex")
_OF_CARE = ("claim", "diagnosis", "amount", "paid")


def place_enrolments(folder: Folder, table: Table) -> list[Placement]:
    named = [s for s in folder.sources if any(is_named_like(name, table) for name in s.names)]
    found = [_place(sample, table) for sample in folder.samples(named)]
    return [own for own in found if _is_of_a_programme(own)]


def _place(sample: Sample, table: Table) -> Placement:
    headers = {header.text: header for header in sample.headers}
    guessed = guess_columns(table, list(headers), is_exact=False)
    return Placement(sample, table, {name: [headers[text]] for name, text in guessed.items()})


def _is_of_a_programme(placement: Placement) -> bool:
    def has(*words: str) -> bool:
        return any(header.words.has(*words) for header in placement.left)

    if has(*_OF_COVER, *_OF_CARE):
        return False
    names = placement.sample.sources[0].names
    is_ours = any(fits(name, placement.table.files) for name in names)
    if any(fits(name, [ENROLMENTS]) for name in names) and has("end", "termination"):
        return "programme" in placement.columns
    return is_ours or not placement.missing
