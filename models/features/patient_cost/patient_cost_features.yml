models:
  - name: patient_cost_examples
    description: >-
      One row per patient and anniversary of as_of at which they were alive and covered, with the
      cost of the 12 months after it where that is known.

  - name: patient_cost_levels
    description: >-
      One row per anniversary, with its members' cost in the 12 months before it over what is usual
      for their age, sex and cover.
