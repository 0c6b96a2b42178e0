models:
  - name: load_history
    description: The score history of the warehouse that this build will replace.
    config: {schema: computed}
