models:
  - name: patients
    description: One row per person.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [patient_id]}}
    columns:
      - name: patient_id
        data_type: string
        description: The person's id, as text.
      - name: birth_date
        data_type: date
        description: Date of birth; null only for a FHIR export with no Patient resources.
      - name: sex
        data_type: string
        description: female, male or other; null when missing.
      - name: death_date
        data_type: date
        description: >-
          Date of death, or else the end of a last visit from which they were discharged dead.
