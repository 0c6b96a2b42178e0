# `wardhouse spark` starts its session with these parameters, and then uses the target `attached`.
wardhouse:
  target: local
  outputs:
    attached: &session
      type: spark
      method: session
      # Required, but not used by this method.
      host: localhost
      schema: main
      threads: 4
    local:
      <<: *session
      server_side_parameters:
        spark.master: local[*]
        spark.driver.host: 127.0.0.1
        spark.driver.bindAddress: 127.0.0.1
        spark.driver.memory: 4g
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.sql.warehouse.dir: "{{ var('out', 'out') }}/.build/spark/tables"
        # A cluster's own metastore, named in its hive-site.xml, is used instead of this one.
        spark.hadoop.javax.jdo.option.ConnectionURL: "jdbc:derby:{{ var('out', 'out') }}/metastore;create=true"
        # dbt-spark turns it off in any case.
        spark.sql.ansi.enabled: "false"
        spark.sql.variable.substitute: "false"
        spark.sql.session.timeZone: UTC
