models:
  - name: member_services
    description: >-
      One row per patient, month and kind of care used, inside the data's period. Divide by
      member_months of marts.member_months for a rate.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [patient_id, month_start, service_category, setting, is_covered]}
    columns:
      - name: patient_id
        data_type: string
        description: The patient.
      - name: month_start
        data_type: date
        description: The first day of the month.
      - name: service_category
        data_type: string
        description: The encounter's; `no visit` for a charge with none; or prescriptions.
      - name: setting
        data_type: string
        description: inpatient, emergency, outpatient or other; pharmacy for prescriptions.
      - name: is_covered
        data_type: boolean
        description: >-
          Whether the patient was covered on the day the encounter started, or on the row's own date
          if it has none. Rates take only these.
      - name: units
        data_type: integer
        description: >-
          Encounters that started in the month; prescriptions; or, with no visit, bill lines less
          reversals.
      - name: cost
        data_type: decimal(18, 2)
        description: >-
          Charges or prescriptions' prices booked to the month. Null when the input records none at
          all.
