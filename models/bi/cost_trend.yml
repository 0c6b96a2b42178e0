models:
  - name: cost_trend
    description: >-
      One row per year, value of a dimension and service category, with the change in cost per
      member-month since the year before and its three parts. A group needs members in both years.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [year, dimension, value, service_category]}
    columns:
      - name: year
        data_type: integer
        description: The later of the two years.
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
        description: The calendar months that are whole in both years. Only those are compared.
      - name: prior_cost_per_member_month
        data_type: double
        description: In those months of the year before.
      - name: cost_per_member_month
        data_type: double
        description: In those months of this year.
      - name: change
        data_type: double
        description: The difference, which is the sum of the three effects.
      - name: mix_effect
        data_type: double
        description: The part from members' ages and sexes changing, at last year's use and prices.
      - name: use_effect
        data_type: double
        description: The part from more or fewer units for each member, at last year's prices.
      - name: price_effect
        data_type: double
        description: The part from cost per unit, which includes more being done in each.
      - name: trend
        data_type: double
        description: change as a share of prior_cost_per_member_month.
