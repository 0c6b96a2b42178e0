{{ worded_reasons(
    ref('score_risk'), ref('feature_phrases'), ref('int_feature_labels'), ref('int_reason_evidence')
) }}
