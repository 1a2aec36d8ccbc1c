telemetry:
  enabled: false
nux:
  enabled: false
python_logs:
  python_log_level: INFO

# Follows the project: SQLite in .catalog/dagster, or the PostgreSQL of database_url.
storage:
  custom:
    module: catalog_pipeline.orchestration.storage
    class: ProjectStorage

# Fills and backfills cannot take every slot, so a long one never holds up a publish.
run_queue:
  max_concurrent_runs: 8
  dequeue_interval_seconds: 1
  tag_concurrency_limits:
    - key: catalog/step
      value: translate
      limit: 3
    - key: dagster/backfill
      limit: 3

retention:
  sensor:
    purge_after_days:
      skipped: 1
      failure: 7
