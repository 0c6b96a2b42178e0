dashboard_title: Population health
slug: wardhouse
published: true
position:
  DASHBOARD_VERSION_KEY: v2
  ROOT_ID:
    type: ROOT
    id: ROOT_ID
    children: [GRID_ID]
  GRID_ID:
    type: GRID
    id: GRID_ID
    children: [TABS-1]
    parents: [ROOT_ID]
  TABS-1:
    type: TABS
    id: TABS-1
    children: [TAB-1, TAB-2, TAB-3]
    parents: [ROOT_ID, GRID_ID]
    meta: {}
  TAB-1:
    type: TAB
    id: TAB-1
    children: [ROW-1, ROW-2, ROW-3, ROW-4]
    parents: [ROOT_ID, GRID_ID, TABS-1]
    meta: {text: Cost and use}
  ROW-1:
    type: ROW
    id: ROW-1
    children: [CHART-monthly_costs, CHART-claims_lag]
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-1]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-monthly_costs:
    type: CHART
    id: CHART-monthly_costs
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-1, ROW-1]
    meta: {chartId: 1, uuid: 63bd695d-6c3a-5d0f-abd0-8bec138d1eb4, width: 7, height: 50}
  CHART-claims_lag:
    type: CHART
    id: CHART-claims_lag
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-1, ROW-1]
    meta: {chartId: 2, uuid: 9c40d456-55ac-555d-9926-054a37e941b1, width: 5, height: 50}
  ROW-2:
    type: ROW
    id: ROW-2
    children: [CHART-cost_trend, CHART-services]
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-1]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-cost_trend:
    type: CHART
    id: CHART-cost_trend
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-1, ROW-2]
    meta: {chartId: 3, uuid: d9fa7e4d-25a1-5b4d-a010-481c853bfc53, width: 6, height: 50}
  CHART-services:
    type: CHART
    id: CHART-services
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-1, ROW-2]
    meta: {chartId: 4, uuid: 278be0ba-c1bc-5697-bc2e-955e7584affa, width: 6, height: 50}
  ROW-3:
    type: ROW
    id: ROW-3
    children: [CHART-groups, CHART-drugs]
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-1]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-groups:
    type: CHART
    id: CHART-groups
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-1, ROW-3]
    meta: {chartId: 5, uuid: 249bfecb-354b-5866-a3ef-f9032739b935, width: 6, height: 60}
  CHART-drugs:
    type: CHART
    id: CHART-drugs
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-1, ROW-3]
    meta: {chartId: 6, uuid: 408b95ff-b9d8-5ab3-9b95-6251c26e6dc9, width: 6, height: 60}
  ROW-4:
    type: ROW
    id: ROW-4
    children: [CHART-panels]
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-1]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-panels:
    type: CHART
    id: CHART-panels
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-1, ROW-4]
    meta: {chartId: 7, uuid: 04fff195-2d03-506f-9e9c-df657460b412, width: 12, height: 60}
  TAB-2:
    type: TAB
    id: TAB-2
    children: [ROW-5, ROW-6, ROW-7, ROW-8, ROW-9]
    parents: [ROOT_ID, GRID_ID, TABS-1]
    meta: {text: Measures}
  ROW-5:
    type: ROW
    id: ROW-5
    children: [CHART-admissions, CHART-readmissions]
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-admissions:
    type: CHART
    id: CHART-admissions
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2, ROW-5]
    meta: {chartId: 8, uuid: d2a183fd-497a-56a0-9cfc-0aebd1b44ff3, width: 6, height: 48}
  CHART-readmissions:
    type: CHART
    id: CHART-readmissions
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2, ROW-5]
    meta: {chartId: 9, uuid: c97cebb3-74a6-5e6a-9a44-60432ed4f4a3, width: 6, height: 48}
  ROW-6:
    type: ROW
    id: ROW-6
    children: [CHART-avoidable, CHART-adherence, CHART-care_gaps]
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-avoidable:
    type: CHART
    id: CHART-avoidable
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2, ROW-6]
    meta: {chartId: 10, uuid: 6c0659c1-ab6a-514b-9388-cd1e4455f4f8, width: 4, height: 44}
  CHART-adherence:
    type: CHART
    id: CHART-adherence
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2, ROW-6]
    meta: {chartId: 11, uuid: 5890adb0-b896-565d-bc03-7c406793478f, width: 4, height: 44}
  CHART-care_gaps:
    type: CHART
    id: CHART-care_gaps
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2, ROW-6]
    meta: {chartId: 12, uuid: c08f4767-435e-5273-87e7-040839bc12ca, width: 4, height: 44}
  ROW-7:
    type: ROW
    id: ROW-7
    children: [CHART-conditions, CHART-prevalence]
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-conditions:
    type: CHART
    id: CHART-conditions
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2, ROW-7]
    meta: {chartId: 13, uuid: e5b60cbf-65f6-5e9d-bbe4-dba64a3b0674, width: 6, height: 52}
  CHART-prevalence:
    type: CHART
    id: CHART-prevalence
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2, ROW-7]
    meta: {chartId: 14, uuid: 7fb12739-cf86-545c-92f9-705419e8a013, width: 6, height: 52}
  ROW-8:
    type: ROW
    id: ROW-8
    children: [CHART-hcc, CHART-hcc_recapture]
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-hcc:
    type: CHART
    id: CHART-hcc
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2, ROW-8]
    meta: {chartId: 15, uuid: 385276f0-5f8d-506e-a198-11868542416c, width: 6, height: 44}
  CHART-hcc_recapture:
    type: CHART
    id: CHART-hcc_recapture
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2, ROW-8]
    meta: {chartId: 16, uuid: 56618fab-dfe7-5f86-b3b1-77fd94634a7f, width: 6, height: 44}
  ROW-9:
    type: ROW
    id: ROW-9
    children: [CHART-measures]
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-measures:
    type: CHART
    id: CHART-measures
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-2, ROW-9]
    meta: {chartId: 17, uuid: f3daf33d-0b59-505c-9504-de976d3b36ff, width: 12, height: 44}
  TAB-3:
    type: TAB
    id: TAB-3
    children: [ROW-10, ROW-11, ROW-12]
    parents: [ROOT_ID, GRID_ID, TABS-1]
    meta: {text: Risk}
  ROW-10:
    type: ROW
    id: ROW-10
    children: [CHART-scores, CHART-risk_tiers]
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-3]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-scores:
    type: CHART
    id: CHART-scores
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-3, ROW-10]
    meta: {chartId: 18, uuid: 77ce3eb1-6a13-5707-b20e-4665e552ace9, width: 6, height: 32}
  CHART-risk_tiers:
    type: CHART
    id: CHART-risk_tiers
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-3, ROW-10]
    meta: {chartId: 19, uuid: 896d1084-8d07-5af6-9af9-469f2de3d76a, width: 6, height: 32}
  ROW-11:
    type: ROW
    id: ROW-11
    children: [CHART-worklist]
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-3]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-worklist:
    type: CHART
    id: CHART-worklist
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-3, ROW-11]
    meta: {chartId: 20, uuid: fdac39cf-a809-5223-802f-5fa069e3218d, width: 12, height: 70}
  ROW-12:
    type: ROW
    id: ROW-12
    children: [CHART-model_audit]
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-3]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-model_audit:
    type: CHART
    id: CHART-model_audit
    children: []
    parents: [ROOT_ID, GRID_ID, TABS-1, TAB-3, ROW-12]
    meta: {chartId: 21, uuid: 9609cf40-cd43-5750-8e01-a9e04a8f0f22, width: 12, height: 60}
metadata: {color_scheme: supersetColors, cross_filters_enabled: false}
uuid: 54d11421-8c9c-525a-bca4-1c6a1b5a0b6f
version: 1.0.0
