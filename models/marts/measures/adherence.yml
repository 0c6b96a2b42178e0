models:
  - name: adherence
    description: >-
      One row per patient, calendar year and drug class with a fill in cover, with the proportion of
      days covered.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [patient_id, year, drug_class]}}
    columns:
      - name: patient_id
        data_type: string
        description: The patient.
      - name: year
        data_type: integer
        description: The calendar year.
      - name: drug_class
        data_type: string
        description: statins, ras_antagonists or diabetes_drugs.
      - name: first_fill_date
        data_type: date
        description: The year's first fill, which starts the treatment period.
      - name: last_fill_date
        data_type: date
        description: The last fill in that period.
      - name: end_date
        data_type: date
        description: >-
          Its last day, which is the first of 31 December, as_of, death and the end of cover.
      - name: fills
        data_type: integer
        description: Days with a fill in the period.
      - name: days_in_period
        data_type: integer
        description: Its days, both ends included.
      - name: days_covered
        data_type: integer
        description: >-
          Those with a drug of the class in hand, early refills carried forward. Null when excluded.
      - name: pdc
        data_type: double
        description: days_covered over days_in_period, from 0 to 1. Null when excluded.
      - name: is_adherent
        data_type: boolean
        description: Whether pdc is 0.8 or more. Null when excluded.
      - name: exclusion
        data_type: string
        description: The first reason that the patient is not measured.
