models:
  - name: patient_hcc
    description: >-
      One row per patient with cover and year of diagnoses, with the CMS-HCC risk score.
      quality.measures says why a year has none.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [patient_id, year]}}
    columns:
      - name: patient_id
        data_type: string
        description: The patient, in marts.patients.
      - name: year
        data_type: integer
        description: The year of the diagnoses. CMS pays by it in the next.
      - name: model
        data_type: string
        description: v28.
      - name: risk_score
        data_type: double
        description: The raw score, before normalisation and the coding adjustment.
      - name: demographic_score
        data_type: double
        description: Its part that comes from age, sex and entitlement.
      - name: hcc_count
        data_type: bigint
        description: The conditions in the score, after hierarchies. 0 for a new enrollee.
      - name: segment
        data_type: string
        description: new enrollee; or non-dual, partial dual or full dual, and aged or disabled.
      - name: is_segment_assumed
        data_type: boolean
        description: Whether coverage gave no readable dual_status, so that none was assumed.
      - name: age
        data_type: integer
        description: Age on 1 February of the next year.
      - name: covered_months
        data_type: integer
        description: Months of the period with any cover.
      - name: period_start
        data_type: date
        description: >-
          The first day whose diagnoses count: 1 January, but for the unfinished year, which takes
          the last 12 months.
      - name: period_end
        data_type: date
        description: >-
          The last: 31 December, or as_of.
