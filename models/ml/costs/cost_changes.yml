models:
  - name: cost_changes
    description: >-
      One row per disease group and year that follows another with stays, with why the mean cost
      changed.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [disease_group, year]}}
    columns:
      - name: disease_group
        data_type: string
        description: A disease, a pool of small ones (see marts.diseases), or (all).
      - name: disease_group_name
        data_type: string
        description: The same in words.
      - name: year
        data_type: integer
        description: Year of admission.
      - name: earlier_year
        data_type: integer
        description: The last year before it with stays.
      - name: stays
        data_type: bigint
        description: Stays in the year.
      - name: earlier_stays
        data_type: bigint
        description: Stays in the earlier year.
      - name: mean_cost
        data_type: decimal(18, 2)
        description: Mean cost in the year.
      - name: earlier_mean_cost
        data_type: decimal(18, 2)
        description: Mean cost in the earlier year.
      - name: change
        data_type: decimal(18, 2)
        description: The difference, which the three effects add up to.
      - name: change_standard_error
        data_type: decimal(18, 2)
        description: How much of a difference chance alone would usually make.
      - name: case_mix_effect
        data_type: decimal(18, 2)
        description: The part from different patients, diagnoses and surgery.
      - name: stay_effect
        data_type: decimal(18, 2)
        description: The part from length of stay and complications, for the same case mix.
      - name: price_effect
        data_type: decimal(18, 2)
        description: >-
          The rest: prices, the choice of hospital, and how much is done in a day.
