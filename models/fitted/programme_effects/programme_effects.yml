models:
  - name: fit_programme_effects
    description: One row if there are enrolments, with every programme's nested findings.
