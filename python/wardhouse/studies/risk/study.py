"""The risk study from its data to its findings."""

from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

import xgboost

from wardhouse.storage.checkpoints import Checkpoints
from wardhouse.storage.study_tables import Findings, Progress
from wardhouse.studies.risk.comparison import unseen_rows, validation_rows
from wardhouse.studies.risk.evaluator import Evaluator
from wardhouse.studies.risk.parts import Parts
from wardhouse.studies.risk.plan import Plan
from wardhouse.studies.risk.protocol import run_protocol
from wardhouse.studies.risk.summary import summarise
from wardhouse.studies.risk.tables import risk_tables


@dataclass
class RiskStudy:
    plan: Plan
    # Where finished fits are kept.
    folder: Path
    progress: Progress
    _checkpoints: Checkpoints = field(init=False)

    def conduct(self, parts: Parts) -> Findings:
        versions = [version(name) for name in ("wardhouse", "scikit-learn", "scipy", "numpy")]
        fingerprint = parts.fingerprint(self.plan, versions, xgboost.__version__)
        self._checkpoints = Checkpoints(self.folder, fingerprint)
        if finished := self._checkpoints.count():
            self.progress(f"Resuming from {finished} finished fits")
        contest = run_protocol(Evaluator(parts, self._checkpoints, self.progress), self.plan)
        self.progress("Bootstrapping")
        validation, unseen = validation_rows(parts, contest), list(unseen_rows(parts, contest))
        tables = risk_tables(parts, contest, validation, unseen)
        return Findings(summarise(parts, contest, unseen), tables)

    def discard_checkpoints(self) -> None:
        """For when the findings are safely published."""
        self._checkpoints.discard()
