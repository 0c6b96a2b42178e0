"""Whether an attribute is a code or a quantity, as far as its name and the settings say."""

import re

from wardhouse.reading.plan import TablePlan
from wardhouse.reading.vocabulary import word_list


def attribute_kind(name: str, plan: TablePlan) -> str | None:
    """None leaves it to the values. `int_attributes` has the last word, as it sees them all."""
    if name in plan.dimensions:
        return "dimension"
    if name in plan.attribute_kinds:
        return plan.attribute_kinds[name]
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()
    words = re.findall(r"[^\W\d_]+", spaced)
    if re.match(r"(number|no)[\W_]+of[\W_]|(n|num|count)[\W_]", spaced):
        return "number"
    # What follows a link only qualifies what stands before it, as in `days_since_diagnosis`.
    links = [at for at, word in enumerate(words) if at and _is_among(word, "link")]
    head = words[: links[0]] if links else words
    # The last word decides, as in `drg_weight` and `cost_centre`.
    if head and _is_among(head[-1], "number") and not _is_among(head[-1], "category"):
        return "number"
    for word in reversed(words):
        if _is_among(word, "category"):
            return "category"
        if word == words[-1] and _is_among(word, "number"):
            return "number"
    return None


def _is_among(word: str, kind: str) -> bool:
    """Chinese has no spaces, so there the name only has to end with a known word."""
    known = word_list("attributes")[kind]
    return word in known or any(each >= "\u4e00" and word.endswith(each) for each in known)
