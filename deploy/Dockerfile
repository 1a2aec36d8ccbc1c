# Build from the top of the checkout, with the project's folder as a second context:
#   docker build -f deploy/Dockerfile --build-context project=../my-shop -t my-shop .
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir 'uv>=0.14,<0.15'
WORKDIR /src
COPY pyproject.toml uv.lock README.md LICENSE ./
COPY catalog_pipeline catalog_pipeline
ENV UV_PROJECT_ENVIRONMENT=/opt/venv
RUN uv sync --locked --no-dev --no-editable --compile-bytecode --extra celery --extra kubernetes
# The fsspec package for [storage], such as s3fs or gcsfs.
ARG FILESYSTEMS=""
RUN if [ -n "$FILESYSTEMS" ]; then uv pip install --python /opt/venv --compile-bytecode $FILESYSTEMS; fi

FROM python:3.11-slim
RUN useradd --create-home --uid 1000 catalog && install -d -o catalog /project /opt/dagster/dagster_home
COPY --from=build /opt/venv /opt/venv
# Settings only: feeds, outputs and stores stay out of the image.
COPY --from=project --chown=catalog catalog.toml glossary.cs[v] /project/
COPY --from=project --chown=catalog prompts /project/prompts
COPY --chown=catalog deploy/celery/dagster.yaml /opt/dagster/dagster_home/
ENV PATH=/opt/venv/bin:$PATH CATALOG_PROJECT=/project DAGSTER_HOME=/opt/dagster/dagster_home
USER 1000
WORKDIR /project
CMD ["celery", "-A", "dagster_celery.app", "worker", "--concurrency=2", "--disable-prefetch"]
