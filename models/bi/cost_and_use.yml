models:
  - name: cost_and_use
    description: >-
      One row per year, value of a dimension and service category, for covered care. Each dimension
      holds all of it, and `(all)` rows are totals, so filter on both before summing.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [year, dimension, value, service_category]}
    columns:
      - name: year
        data_type: integer
        description: The calendar year.
      - name: dimension
        data_type: string
        description: >-
          `(all)`, payer, plan, or a column named under `dimensions`.
      - name: value
        data_type: string
        description: Its value in each month; unknown where there is none, and `(all)` for `(all)`.
      - name: service_category
        data_type: string
        description: As in marts.member_services, or `(all)`, which includes prescriptions.
      - name: months
        data_type: integer
        description: The months of the year in which the group had members.
      - name: members
        data_type: bigint
        description: People covered on any day.
      - name: member_months
        data_type: double
        description: Their months of cover. It is the same for every category.
      - name: users
        data_type: bigint
        description: People with any such care or cost.
      - name: units
        data_type: bigint
        description: Encounters, prescriptions or, with no visit, bill lines. Null for `(all)`.
      - name: cost
        data_type: decimal(18, 2)
        description: What they cost. Null when the input records no such money.
      - name: cost_per_member_month
        data_type: double
        description: cost over member_months (PMPM).
      - name: use_per_1000
        data_type: double
        description: units for each 1,000 members in twelve months.
      - name: cost_per_unit
        data_type: double
        description: cost over units.
