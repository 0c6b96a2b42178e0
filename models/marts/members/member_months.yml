models:
  - name: member_months
    description: >-
      One row per patient and month with cover or care, from data_start to as_of. It holds every
      charge and prescription price of that period once.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [patient_id, month_start]}
    columns:
      - name: patient_id
        data_type: string
        description: The patient.
      - name: month_start
        data_type: date
        description: The first day of the month.
      - name: payer
        data_type: string
        description: The month's payer, as in marts.member_dimensions.
      - name: plan
        data_type: string
        description: The month's plan, from the same cover.
      - name: age_band
        data_type: string
        description: >-
          0-17, 18-44, 45-64, 65-79 or 80+, by age on 31 December of that year; or unknown.
      - name: sex
        data_type: string
        description: female, male, other or unknown.
      - name: covered_days
        data_type: integer
        description: Days of cover. Overlapping plans count once.
      - name: member_months
        data_type: double
        description: covered_days over the days of the month.
      - name: total_cost
        data_type: decimal(18, 2)
        description: >-
          Charges booked to the month, which is the sum of the next five columns. Null when the
          input has no charges at all.
      - name: inpatient_cost
        data_type: decimal(18, 2)
        description: The part for covered inpatient encounters.
      - name: emergency_cost
        data_type: decimal(18, 2)
        description: The part for covered emergency encounters.
      - name: outpatient_cost
        data_type: decimal(18, 2)
        description: The part for covered outpatient encounters.
      - name: other_cost
        data_type: decimal(18, 2)
        description: The part for other covered care, with or without an encounter.
      - name: uncovered_cost
        data_type: decimal(18, 2)
        description: The part for care outside cover, which bi's rates leave out.
      - name: prescription_cost
        data_type: decimal(18, 2)
        description: >-
          Prices of prescriptions, filled or not. They are not in total_cost. Null when the input
          has no prices.
      - name: uncovered_prescription_cost
        data_type: decimal(18, 2)
        description: The part of prescription_cost outside cover.
      - name: admissions
        data_type: integer
        description: Stays that started in the month and in cover, after merging transfers.
      - name: emergency_visits
        data_type: integer
        description: Emergency visits in cover.
      - name: uncovered_admissions
        data_type: integer
        description: Stays that started outside cover.
