models:
  - name: int_programme_starts
    description: One row per kept enrolment, with its index date and why it is left out, if it is.

  - name: int_programme_candidates
    description: >
      One row per programme, person and date on which they could be compared: covered, followed for
      long enough, and not yet enrolled. What happens to them later plays no part.

  - name: int_programme_hallmarks
    description: >
      One row per programme, person and day with its hallmark diagnosis: the rarest category that
      half of its enrollees had in the year before.

  - name: int_programme_cohort
    description: >
      One row per programme, person and index date. It holds the enrolled, and a sample of the
      candidates of the same month and stratum, so that features are made only for people like them.

  - name: programme_follow_up
    description: >
      One row per row of the cohort, outcome and quarter before or after it with any events. Someone
      with none has one row, with no outcome.
