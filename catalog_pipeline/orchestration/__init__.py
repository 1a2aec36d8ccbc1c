"""The Dagster layer: thin callers of the core."""

import warnings

# Single-run backfills are what keeps a locale of 400 categories to one run.
warnings.filterwarnings("ignore", message="Parameter `backfill_policy` .* is currently in beta")
