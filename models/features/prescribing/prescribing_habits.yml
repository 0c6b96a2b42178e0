models:
  - name: prescribing_habits
    description: >-
      One row per drug that a doctor prescribed at a visit, and day on which that became known. A
      visit of ml.prescribing_visits sees only its doctor's rows from before its own first day.
    config:
      schema: ml
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [visit_id, known_date, level, drug]}}
    columns:
      - name: provider_id
        data_type: string
        description: The doctor.
      - name: visit_id
        data_type: string
        description: The encounter at which it was prescribed.
      - name: known_date
        data_type: date
        description: The end of that encounter, or the prescription's date if that is later.
      - name: system
        data_type: string
        description: The code system of the encounter's main diagnosis, or else of its lowest code.
      - name: category
        data_type: string
        description: That diagnosis's category.
      - name: chapter
        data_type: string
        description: Its chapter.
      - name: level
        data_type: string
        description: drug_group, substance or product.
      - name: drug
        data_type: string
        description: The drug's name at that level.
