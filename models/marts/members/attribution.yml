models:
  - name: attribution
    description: >-
      One row per member and year, with the clinician who had most of their outpatient visits in the
      twelve months up to the year's last day in the data. Of equals it is the one seen last. A
      member who saw none has no row.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [patient_id, year]}
    columns:
      - name: patient_id
        data_type: string
        description: The member.
      - name: year
        data_type: integer
        description: A calendar year in which they were covered.
      - name: provider_id
        data_type: string
        description: The clinician.
      - name: visits
        data_type: integer
        description: Their visits to that clinician.
      - name: visit_share
        data_type: double
        description: Those as a share of their outpatient visits that name a clinician.
      - name: last_visit_date
        data_type: date
        description: The day of the last.
