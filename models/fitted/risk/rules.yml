unit_tests:
  - name: ties_share_the_lower_tier_and_a_capacity_is_met_exactly
    model: int_risk_scores
    given:
      - input: ref('score_risk')
        format: sql
        rows: |
          select
            outcome, patient_id, date '2024-12-31' as as_of, cast(p as double) as probability,
            cast(case when patient_id = 'a' then 0.01 else p end as double) as probability_non_birth
          from (values
            ('fixed', 'a', 0.9), ('fixed', 'b', 0.5), ('fixed', 'c', 0.4),
            ('top', 'a', 0.5), ('top', 'b', 0.5), ('top', 'c', 0.1), ('top', 'd', 0.1)
          ) as scores (outcome, patient_id, p)
      - input: ref('fit_risk')
        format: sql
        rows: |
          select task, 'logistic' as model, threshold, capacity_share
          from (values ('fixed', 0.5, 0.05), ('top', null, 0.25)) as fits (task, threshold, capacity_share)
      - input: ref('int_risk_examples')
        format: sql
        rows: |
          select outcome, patient_id, date '2024-12-31' as as_of, 1 as year_end, person_key
          from (values ('fixed'), ('top')) as outcomes (outcome)
          cross join (values ('a', 2), ('b', 1), ('c', 3), ('d', 4)) as people (patient_id, person_key)
      - input: ref('input_outcomes')
        rows: [{outcome: fixed}, {outcome: top}]
      - input: ref('int_risk_reasons')
        rows: []
    expect:
      rows:
        - {outcome: fixed, patient_id: a, risk_rank: 1, is_high_risk: true, is_listed: false, tier: very high}
        - {outcome: fixed, patient_id: b, risk_rank: 2, is_high_risk: true, is_listed: true, tier: usual}
        - {outcome: fixed, patient_id: c, risk_rank: 3, is_high_risk: false, is_listed: false, tier: usual}
        - {outcome: top, patient_id: b, risk_rank: 1, is_high_risk: true, is_listed: true, tier: usual}
        - {outcome: top, patient_id: a, risk_rank: 2, is_high_risk: false, is_listed: false, tier: usual}
        - {outcome: top, patient_id: c, risk_rank: 3, is_high_risk: false, is_listed: false, tier: usual}
        - {outcome: top, patient_id: d, risk_rank: 4, is_high_risk: false, is_listed: false, tier: usual}
