models:
  - name: int_hcc_diagnoses
    description: One row per patient, day and diagnosis that V28 maps, with whether CMS would accept it.

  - name: int_hcc_periods
    description: One row per year, with the days that its score rests on, or why it has none.

  - name: int_hcc_members
    description: One row per patient and scored year with cover, with the segment.

  - name: int_hcc_conditions
    description: One row per patient, year, purpose and HCC, after edits and hierarchies.

  - name: int_hcc_verdicts
    description: The rows of quality.measures for the scores and for recapture.

unit_tests:
  - name: an_unfinished_year_is_scored_on_twelve_months
    model: int_hcc_periods
    given:
      - input: ref('int_period')
        rows:
          - {data_start: 2021-04-01, as_of: 2024-03-31}
      - {input: "ref('int_encounters')", rows: [{setting: outpatient}]}
      - input: ref('int_hcc_diagnoses')
        rows:
          - {patient_id: a, date: 2022-05-01, is_accepted: false}
          - {patient_id: a, date: 2023-05-01, is_accepted: true}
      - input: ref('int_coded_years')
        rows:
          - {year: 2021, last_day: 2021-12-31}
          - {year: 2022, last_day: 2022-12-31}
          - {year: 2023, last_day: 2023-12-31}
          - {year: 2024, last_day: 2024-03-31}
    expect:
      format: csv
      rows: |
        year,period_start,months,fault
        2021,2021-04-01,9,the data holds only 9 of the 12 months
        2022,2022-01-01,12,"most diagnoses are from visits whose setting is `other`, or from tests alone"
        2023,2023-01-01,12,
        2024,2023-04-01,12,
