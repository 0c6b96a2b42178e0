"""The tables that the study publishes."""

from wardhouse.rows import Row
from wardhouse.storage.study_tables import COUNT, NUMBER, TEXT, StudyTable, with_interval
from wardhouse.studies.prescribing.inputs import CHOSEN

LEVEL = {"level": (TEXT, "drug_group, substance or product.")}
FIGURES = LEVEL | {
    "split": (TEXT, "A random tenth of the visits, or later visits of other patients."),
    "inputs": (TEXT, "The columns of drug groups that the model got beside the visit's features."),
    "model": (TEXT, "ranker is the build's model; commonest knows nothing of the visit."),
    "visits": (COUNT, "Test visits, each with a prescription."),
    **with_interval("top_k_accuracy", "Of a visit's k drugs, the share among its k best scores."),
    "recall_at_5": (NUMBER, "Of a visit's drugs, the share among its 5 best scores."),
    "recall_at_10": (NUMBER, "Of a visit's drugs, the share among its 10 best scores."),
    "micro_auc": (NUMBER, "Over all pairs of a test visit and a drug seen in training."),
    "weighted_f1": (NUMBER, "Drugs' F1 at a threshold from validation, weighted by their visits."),
    "errors_in_group": (NUMBER, "The share of wrong drugs that are in a missed drug's group."),
}


def study_tables(figures: list[Row], confusion: list[Row], cases: list[Row]) -> list[StudyTable]:
    predicted = [row for row in figures if row["inputs"] != CHOSEN]
    return [
        StudyTable.of(
            "prescribing_models",
            "Which drugs will be prescribed?",
            "Every model on both splits, with and without the groups usually prescribed for the "
            "visit's diagnoses. A drug unseen in training is a miss.",
            FIGURES,
            (row for row in predicted if row["subgroup"] == "all"),
        ),
        StudyTable.of(
            "prescribing_children",
            "The same for children",
            "The same models, on the test visits of patients under 18.",
            FIGURES,
            (row for row in predicted if row["subgroup"] == "children"),
        ),
        StudyTable.of(
            "prescribing_given_group",
            "The group is chosen; which drug?",
            "Another, easier question: the models are told the groups prescribed at the visit. "
            "These figures are no measure of predicting a visit's drugs.",
            {"subgroup": (TEXT, "all or children.")} | FIGURES,
            (row for row in figures if row["inputs"] == CHOSEN),
        ),
        StudyTable.of(
            "prescribing_confusion",
            "Confusion of the 20 commonest drugs",
            "What the build's model names for each, among a visit's k best scores. Empty cells are "
            "left out.",
            LEVEL
            | {
                "prescribed": (TEXT, "The drug prescribed."),
                "predicted": (TEXT, "The drug named for it."),
                "visits": (COUNT, "Test visits."),
                "share": (NUMBER, "Their share of the visits with the prescribed drug."),
            },
            confusion,
        ),
        StudyTable.of(
            "prescribing_cases",
            "Typical cases",
            "The commonest main diagnoses by age, and what the build's model expects for them.",
            LEVEL
            | {
                "diagnosis": (TEXT, "The category of the main diagnosis."),
                "age_band": (TEXT, "Age in years."),
                "visits": (COUNT, "Test visits."),
                "prescribed": (TEXT, "The drugs most often prescribed at them."),
                "predicted": (TEXT, "The drugs with the highest mean score."),
            },
            cases,
        ),
    ]
