models:
  - name: patient_years
    description: >-
      One row per patient and calendar year with cover or care, up to as_of. It describes the year
      in hindsight; models learn from patient_features instead. In a year before the data starts,
      cover is null, and so is every count, cost and index for which nothing was found.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [patient_id, year]}}
    columns:
      - name: patient_id
        data_type: string
        description: The patient.
      - name: year
        data_type: integer
        description: The calendar year.
      - name: age
        data_type: integer
        description: Whole years from birth to 31 December.
      - name: sex
        data_type: string
        description: female, male or other; null when missing.
      - name: covered_days
        data_type: integer
        description: Days with any cover, cut at birth, death, data_start and as_of.
      - name: member_months
        data_type: double
        description: Those days in months, each day as its share of its own month.
      - name: visit_count
        data_type: bigint
        description: Encounters of any setting that start in the year.
      - name: outpatient_count
        data_type: bigint
        description: Outpatient visits.
      - name: emergency_count
        data_type: bigint
        description: Emergency visits.
      - name: admission_count
        data_type: bigint
        description: Inpatient stays, after merging.
      - name: other_visit_count
        data_type: bigint
        description: Visits in other settings.
      - name: hospital_days
        data_type: integer
        description: >-
          Total length of the finished stays that start in the year. Null when every stay's length
          is unknown.
      - name: total_cost
        data_type: decimal(18, 2)
        description: >-
          Sum of the charges booked to the year, with or without an encounter. Null when the input
          has no charges at all.
      - name: uncovered_cost
        data_type: decimal(18, 2)
        description: >-
          The part of total_cost for care outside cover, or booked before data_start. The rest, over
          member_months, is the cost per member-month of the bi tables.
      - name: outpatient_cost_share
        data_type: double
        description: >-
          Share of total_cost on outpatient visits. Like every share, null when total_cost is 0.
      - name: emergency_cost_share
        data_type: double
        description: Share of total_cost on emergency visits.
      - name: inpatient_cost_share
        data_type: double
        description: Share of total_cost on stays.
      - name: other_cost_share
        data_type: double
        description: Share of total_cost on other visits or on none.
      - name: patient_cost
        data_type: decimal(18, 2)
        description: The part of total_cost that the patient pays. Null when the input never says.
      - name: patient_cost_share
        data_type: double
        description: patient_cost over total_cost.
      - name: prescription_count
        data_type: bigint
        description: Prescriptions written.
      - name: prescription_cost
        data_type: decimal(18, 2)
        description: >-
          Price of the prescriptions written, collected or not. It is not part of total_cost. Null
          when the input has no prices.
      - name: prescription_copay
        data_type: decimal(18, 2)
        description: The patient's part of that price. Null when the input never says.
      - name: unfilled_share
        data_type: double
        description: Share never collected, among prescriptions that say whether they were.
      - name: charlson_index
        data_type: integer
        description: >-
          Charlson index of the year's diagnoses, with Quan's 2005 codes, Charlson's original
          weights and no age points. Like Elixhauser, null when the year's diagnoses, or the whole
          input's, include no ICD code.
      - name: elixhauser_index
        data_type: integer
        description: >-
          Elixhauser index of the year's diagnoses, with Quan's 2005 codes and van Walraven's
          weights.
      - name: elixhauser_count
        data_type: bigint
        description: Number of Elixhauser conditions.
      - name: admitted_next_year
        data_type: boolean
        description: >-
          Whether a stay starts in the next calendar year. Null when the patient has no cover then,
          or that year is not wholly in the data.
      - name: follow_up_days
        data_type: integer
        description: Covered days in the next calendar year, up to as_of.

unit_tests:
  - name: labels_are_null_when_unknown_and_the_heavier_condition_counts
    model: patient_years
    given:
      - input: ref('int_patient_year_spine')
        format: csv
        rows: |
          patient_id,year,as_of,is_in_data
          dies,2020,2020-12-31,true
          leaves,2020,2020-12-31,true
          gone,2020,2020-12-31,true
          new_years_eve,2020,2020-12-31,true
          new_years_day,2020,2020-12-31,true
          new_years_day,2021,2021-12-31,true
      - input: ref('int_patients')
        format: csv
        rows: |
          patient_id
          dies
          leaves
          gone
          new_years_eve
          new_years_day
      - input: ref('int_period')
        rows:
          - {data_start: 2020-01-01, as_of: 2022-06-30}
      - input: ref('int_cover_spans')
        format: csv
        rows: |
          patient_id,start_date,end_date
          dies,2020-01-01,2021-06-30
          leaves,2020-01-01,2021-03-31
          gone,2020-01-01,2020-12-31
          new_years_eve,2020-01-01,2022-06-30
          new_years_day,2020-01-01,2022-06-30
      - input: ref('int_encounters')
        format: csv
        rows: |
          patient_id,start_date,setting
          dies,2021-03-01,inpatient
          new_years_eve,2020-12-31,inpatient
          new_years_day,2021-01-01,inpatient
      - input: ref('int_charges')
        rows: []
      - input: ref('int_prescriptions')
        rows: []
      - input: ref('int_diagnoses')
        rows:
          - {patient_id: dies, booked_date: 2020-02-01, system: icd10}
      - input: ref('int_conditions')
        rows:
          - {patient_id: dies, booked_date: 2020-02-01, scale: charlson, condition: plain}
          - {patient_id: dies, booked_date: 2020-09-01, scale: charlson, condition: complicated}
          - {patient_id: gone, booked_date: 2020-02-01, scale: charlson, condition: plain}
      - input: ref('comorbidities')
        rows:
          - {scale: charlson, condition: plain, weight: 1, superseded_by: complicated}
          - {scale: charlson, condition: complicated, weight: 2}
    expect:
      format: csv
      rows: |
        patient_id,year,admission_count,admitted_next_year,follow_up_days,charlson_index
        dies,2020,0,true,181,2
        leaves,2020,0,false,90,0
        gone,2020,0,,0,1
        new_years_eve,2020,1,false,365,0
        new_years_day,2020,0,true,365,0
        new_years_day,2021,1,,181,0
