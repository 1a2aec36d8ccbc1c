"""raw_feed → normalized_fields → translations → validated_catalog."""

from catalog_pipeline.orchestration.assets import catalogs, feeds, slices

ASSETS = [feeds.raw_feed, feeds.normalized_fields, slices.translations, catalogs.validated_catalog]
