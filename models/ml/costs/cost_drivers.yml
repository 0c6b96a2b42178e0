models:
  - name: cost_drivers
    description: >-
      One row per disease group and factor, or group of factors, with its weight in that disease's
      cost.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [disease_group, kind, name]}}
    columns:
      - name: disease_group
        data_type: string
        description: A disease, a pool of small ones (see marts.diseases), or (all).
      - name: disease_group_name
        data_type: string
        description: The same in words.
      - name: kind
        data_type: string
        description: factor, or group.
      - name: name
        data_type: string
        description: The factor or group, as in marts.stay_factors.
      - name: factor_group
        data_type: string
        description: The group that it belongs to.
      - name: contribution_weight
        data_type: double
        description: Its share of the model's contributions to log cost. Each kind adds up to 1.
      - name: membership_association
        data_type: double
        description: >-
          The share of the variance in fuzzy memberships that it explains alone, less what chance
          would. Null without clusters.
      - name: membership_weight
        data_type: double
        description: That association, scaled so that each kind adds up to 1.
      - name: mean_effect
        data_type: decimal(18, 2)
        description: >-
          How far it moves a stay's expected cost from the group's usual, up or down, on average.
      - name: direction
        data_type: string
        description: Whether more of a numeric factor raises or lowers the cost. Null for others.
      - name: dearest_level
        data_type: string
        description: The level, among those with 11 stays or more, at which it adds most.
      - name: dearest_level_name
        data_type: string
        description: That level, with a diagnosis or an operation in words.
      - name: dearest_effect
        data_type: decimal(18, 2)
        description: What it adds to a stay there.
      - name: cheapest_level
        data_type: string
        description: The level at which it adds least.
      - name: cheapest_level_name
        data_type: string
        description: That level, with a diagnosis or an operation in words.
      - name: cheapest_effect
        data_type: decimal(18, 2)
        description: What it adds to a stay there; negative for a saving.
