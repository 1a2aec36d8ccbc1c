# For Dagster's own chart, which starts a pod for each run. See docs/workers.md.
global:
  # A secret with the key postgresql-password.
  postgresqlSecretName: dagster-postgresql
generatePostgresqlPasswordSecret: false

postgresql:
  enabled: false
  postgresqlHost: postgres.example.com
  postgresqlUsername: dagster
  postgresqlDatabase: dagster
  # With SQLAlchemy's default driver, dagster-postgres fails at a run's first event.
  postgresqlScheme: postgresql+psycopg2

dagster-user-deployments:
  enabled: true
  deployments:
    - name: catalog-pipeline
      image:
        repository: registry.example.com/my-shop
        tag: "1"
        pullPolicy: IfNotPresent
      dagsterApiGrpcArgs: ["--module-name", "catalog_pipeline.definitions"]
      port: 3030
      envSecrets:
        # OPENAI_API_KEY, CATALOG_DATABASE_URL, and the credentials for [storage].
        - name: catalog-pipeline
      includeConfigInLaunchedRuns:
        enabled: true

runLauncher:
  type: K8sRunLauncher

dagsterDaemon:
  runCoordinator:
    enabled: true
    type: QueuedRunCoordinator
    config:
      queuedRunCoordinator:
        maxConcurrentRuns: 24
        tagConcurrencyLimits:
          - { key: catalog/step, value: translate, limit: 10 }
          - { key: dagster/backfill, limit: 10 }
  runMonitoring:
    enabled: true

telemetry:
  enabled: false
