models:
  - name: int_visit_months
    description: >-
      One row per month with visits. An active month has a tenth of the median month's or more.

  - name: int_period
    description: >-
      One row, with the dates that the data is complete between and the kinds of money it has.

  - name: int_months
    description: One row per month from data_start to as_of, with its first and last day in them.

  - name: int_dimension_spans
    description: One row per unbroken span in which a user's dimension has a value. They may overlap.

  - name: int_patients
    description: One row per person.

  - name: int_stated_cover
    description: >-
      One row per unbroken span of the coverage table, cut at birth and death. An open one ends on
      9999-12-31.

  - name: int_cover_spans
    description: One row per unbroken span of cover, cut at birth, death and as_of.

  - name: int_visit_encounters
    description: >-
      One row per kept stay or emergency visit, with the encounter that it belongs to. Any other
      visit is an encounter by itself.

  - name: int_encounters
    description: One row per encounter that starts by as_of.

  - name: int_charges
    description: One row per charge in the marts.

  - name: int_diagnoses
    description: One row per diagnosis in the marts.

  - name: int_procedures
    description: One row per kept procedure. Those after as_of have no booked_date.

  - name: int_surgeries
    description: One row per operation in the marts. Features and stays' costs use only these.

  - name: int_prescriptions
    description: One row per prescription in the marts.

  - name: int_prescribed_drugs
    description: One row per prescription and level.

  - name: int_drug_names
    description: >-
      One row per way that a drug is written, with what the user's list and the NDC directory add.

  - name: int_coded_years
    description: One row per calendar year of the period, with why its codes cannot bear a measure.

  - name: int_measurements
    description: One row per patient, measurement, unit and day.

  - name: int_attributes
    description: One row per value of a user's attribute on a kept line.

  - name: int_diagnosis_codes
    description: One row per diagnosis code in the data, with its description and groups.

  - name: int_conditions
    description: One row per diagnosis and Charlson or Elixhauser condition that it shows.

  - name: int_patient_year_spine
    description: One row per patient and calendar year with cover or care.

  - name: int_cut_offs
    description: >-
      One row per outcome and anniversary of as_of that it is scored at or learns from. Those with
      no outcome serve any other task that looks a year ahead.

  - name: int_snapshots
    description: One row per patient and date at which features are taken, with its windows.

  - name: int_snapshot_conditions
    description: One row per snapshot and comorbidity of its last 36 months.

  - name: int_feature_labels
    description: One row per coded feature name, with its name in words.

  - name: int_anniversaries
    description: >-
      One row per anniversary of as_of that is needed, and patient alive and covered on it.

  - name: int_index_stays
    description: >-
      One row per admission that a readmission could follow: the patient was discharged alive by
      as_of, neither against advice nor to another acute or psychiatric bed.

  - name: int_discharges
    description: One row per index stay, if an outcome is scored at discharge.

  - name: int_stay_diagnoses
    description: One row per inpatient stay and code, marking the main one and complications.
