models:
  - name: load_libraries
    description: Imports the slow Python libraries while the SQL runs.

  - name: run_expectations
    description: One row per expectation in expectations/, run inside the database.

  - name: match_patients
    description: One row per pair of patient ids that is probably one person. It holds no names.
