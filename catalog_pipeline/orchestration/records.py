"""What a run of `translations` tells Dagster about its partitions."""

from collections.abc import Collection, Iterator
from typing import Any

import dagster as dg

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.orchestration.metadata import dollars, share
from catalog_pipeline.orchestration.partitions import slice_key
from catalog_pipeline.store import feeds
from catalog_pipeline.store.generations import Slice
from catalog_pipeline.text.keys import Generation
from catalog_pipeline.translation.filling import FillReport

_ASSET = dg.AssetKey("translations")
_VERSION = "dagster/data_version"
_IN_BATCH = "waiting-for-batch"


def data_version(generation: Generation) -> str:
    """Of normalized_fields, and of what a partition was made from.

    Changed text is filled in without being asked, so only the generation counts: the UI then calls a partition
    "unsynced" just when it is on an older one.
    """
    return f"{generation.id % 2**64:x}"


class SliceRecords:
    def __init__(self, instance: dg.DagsterInstance, catalog: Catalog, report: FillReport) -> None:
        self._instance = instance
        self._report = report
        self._generations = catalog.slices()
        self._fields = feeds.categories(catalog.store)

    def of_changes(self, slices: Collection[Slice]) -> Iterator[dg.AssetMaterialization]:
        """Slices that were translated now, are new to Dagster, or have moved since their last record."""
        recorded = self._instance.event_log_storage.get_latest_tags_by_partition(
            _ASSET, dg.DagsterEventType.ASSET_MATERIALIZATION, [_VERSION]
        )
        for one in self._finished(slices):
            if one in self._report.asked or recorded.get(slice_key(one), {}).get(_VERSION) != self._version(one):
                yield self._materialization(one)

    def of_selection(self, keys: Collection[str], slices: Collection[Slice]) -> Iterator[dg.AssetMaterialization]:
        """A backfill waits for a record of each partition, even one that is in a batch or has left the feeds."""
        in_batch = self._report.submitted and not self._report.problems
        recorded = [one for one in slices if one in self._generations] if in_batch else self._finished(slices)
        yield from map(self._materialization, recorded)
        open_keys = {slice_key(one) for one in slices if one in self._generations}
        for key in keys:
            if key not in open_keys:
                yield dg.AssetMaterialization(_ASSET, partition=key, metadata={"fields": 0})

    def summary(self, slices: Collection[Slice]) -> dg.AssetObservation:
        return dg.AssetObservation(_ASSET, metadata={"partitions": len(slices)} | self._counts(slices) | self._bill())

    def _finished(self, slices: Collection[Slice]) -> list[Slice]:
        return [one for one in slices if one in self._generations and one not in self._report.unfinished]

    def _version(self, one: Slice) -> str:
        return _IN_BATCH if one in self._report.unfinished else data_version(self._generations[one])

    def _materialization(self, one: Slice) -> dg.AssetMaterialization:
        metadata = {"generation": str(self._generations[one]), "category": one[1]} | self._counts([one]) | self._bill()
        if one in self._report.unfinished:
            metadata["state"] = _IN_BATCH
        tags = {
            _VERSION: self._version(one),
            "dagster/code_version": "1",
            "dagster/input_event_pointer/normalized_fields": "NULL",
            "dagster/input_data_version/normalized_fields": data_version(self._generations[one]),
        }
        return dg.AssetMaterialization(_ASSET, partition=slice_key(one), metadata=metadata, tags=tags)

    def _counts(self, slices: Collection[Slice]) -> dict[str, Any]:
        fields = sum(self._fields.get(category, 0) for _, category in slices)
        asked = min(fields, sum(self._report.asked[one] for one in slices))
        return {"fields": fields, "reused": fields - asked, "hit_rate": share(fields - asked, fields)}

    def _bill(self) -> dict[str, Any]:
        """Of the whole run, since one request serves several categories."""
        bill = self._report.bill
        return {
            "run_requests": bill.requests,
            "run_segments": bill.segments,
            "run_tokens_in": bill.tokens_in,
            "run_tokens_out": bill.tokens_out,
            "run_cost_usd": dollars(bill.cost),
            "run_violation_rate": share(bill.failed, bill.judged),
            "run_mended_by_retry": bill.mended,
        }
