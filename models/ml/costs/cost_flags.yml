models:
  - name: cost_flags
    description: >-
      One row if stays were scored, with how many flags chance explains and what padding is found.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [stays]}}
    columns:
      - name: stays
        data_type: bigint
        description: The stays whose bills were tested.
      - name: flagged
        data_type: bigint
        description: Those that are outliers.
      - name: flagged_by_chance
        data_type: bigint
        description: >-
          How many of the flags ordinary bills can account for: `costs.false_flag_rate` of the
          stays, or the flags that are not beyond chance if those are fewer.
      - name: beyond_chance
        data_type: bigint
        description: The flagged bills with a q-value of 0.05 or less.
      - name: excess_amount
        data_type: decimal(18, 2)
        description: What those were billed over the expected. Null if there are none.
      - name: padding_found_50
        data_type: double
        description: >-
          The padding, as a share of the bill and spread over all of it, that gets half of the bills
          flagged. Null if the stays are too few for any flag.
      - name: padding_found_80
        data_type: double
        description: The padding that gets 80% of them flagged.
