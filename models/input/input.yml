models:
  - name: input_settings
    description: One row, with the settings that this working copy was loaded with.

  - name: input_files
    description: One row per file read. Building it loads the files into the raw schema, as text.

  - name: input_patients
    description: The patients table of the input contract, from the chosen layout.

  - name: input_coverage
    description: The coverage table of the input contract, from the chosen layout.

  - name: input_visits
    description: The visits table of the input contract, from the chosen layout.

  - name: input_diagnoses
    description: The diagnoses table of the input contract, from the chosen layout.

  - name: input_surgeries
    description: The surgeries table of the input contract, from the chosen layout.

  - name: input_charges
    description: The charges table of the input contract, from the chosen layout.

  - name: input_prescriptions
    description: The prescriptions table of the input contract, from the chosen layout.

  - name: input_measurements
    description: The measurements table of the input contract, from the chosen layout.

  - name: input_enrolments
    description: The enrolments table of the input contract, which lies beside any layout.

  - name: input_drug_list
    description: One row per line of the user's list of products, substances and groups.

  - name: input_code_tables
    description: One row per code table. Building it fills the schema of the `codes` source.

  - name: input_outcomes
    description: One row per outcome that is switched on, with its event and who is eligible.

  - name: input_code_lists
    description: One row per code that the settings name for an outcome, with its role.

  - name: input_care_gaps
    description: One row per care gap that is switched on, and code or measurement that it names.

  - name: input_merges
    description: One row per id in the user's merge list, with the id at the end of its chain.

  - name: input_cost_lists
    description: One row per code, category or attribute that the `costs` settings name.
