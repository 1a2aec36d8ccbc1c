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

# Runs go to the workers. Everything above is as in the dagster.yaml of one machine.
run_launcher:
  module: catalog_pipeline.orchestration.celery_launcher
  class: WatchfulCeleryRunLauncher
  config:
    broker:
      env: CELERY_BROKER_URL
    backend:
      env: CELERY_RESULT_BACKEND

# Fails the run of a worker that has died. A run may wait long for a free worker.
run_monitoring:
  enabled: true
  poll_interval_seconds: 15
  start_timeout_seconds: 86400
