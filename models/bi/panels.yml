models:
  - name: panels
    description: >-
      One row per year and clinician, with all the covered care of the members attributed to them,
      whoever gave it. Ratios are null for a panel of under 20 members.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [year, provider_id]}
    columns:
      - name: year
        data_type: integer
        description: The calendar year.
      - name: provider_id
        data_type: string
        description: The clinician, as in marts.attribution.
      - name: members
        data_type: bigint
        description: The members attributed.
      - name: member_months
        data_type: double
        description: Their months of cover.
      - name: cost
        data_type: decimal(18, 2)
        description: Their charges and prescriptions. Null when the input has no charges.
      - name: expected_cost
        data_type: decimal(18, 2)
        description: >-
          What attributed members of the same age band, sex and number of Elixhauser conditions cost
          in as many months of that year.
      - name: cost_ratio
        data_type: double
        description: cost over expected_cost.
      - name: cost_ratio_low
        data_type: double
        description: Lower end of its 95% interval.
      - name: cost_ratio_high
        data_type: double
        description: Upper end of that interval.
      - name: admissions
        data_type: bigint
        description: Their stays.
      - name: expected_admissions
        data_type: double
        description: As expected_cost, for stays.
      - name: admission_ratio
        data_type: double
        description: admissions over expected_admissions.
      - name: admission_ratio_low
        data_type: double
        description: Lower end of its 95% interval.
      - name: admission_ratio_high
        data_type: double
        description: Upper end of that interval.
