models:
  - name: int_coded_stays
    description: One row per stay, with the measures' value sets that its codes belong to.

  - name: int_measured_fills
    description: One row per fill and ingredient that bears on adherence, or per fill of an unknown drug.

  - name: int_care_gap_records
    description: One row per record and care gap that names its code, those after as_of included.

  - name: int_care_gaps
    description: One row per care gap and eligible patient, with why the gap is skipped, if it is.

  - name: int_latest_news
    description: One row per member at as_of, with what the later, incomplete months say of them.

  - name: int_measure_verdicts
    description: One row per standard measure and year, with whether the data supports it.
