"""The mean effect of a programme on those enrolled; see docs/programme-effects.md."""

from wardhouse.causal.sample import Outcome, Sample
from wardhouse.causal.study import Study, measure

__all__ = ["Outcome", "Sample", "Study", "measure"]
