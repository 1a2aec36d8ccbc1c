"""What the daemon does, in this process: ask the real sensors, and execute the runs that they request."""

import dagster as dg

from catalog_pipeline.definitions import defs
from catalog_pipeline.orchestration.resources import ProjectFolder

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


class Loop:
    def __init__(self, instance, root):
        self.instance = instance
        self.resources = {"project": ProjectFolder(path=str(root))}
        self.results = []
        self._cursors = {}

    def ask(self, name):
        sensor = defs.resolve_sensor_def(name)
        cursor = self._cursors.get(name)
        with dg.build_sensor_context(
            self.instance, cursor, sensor_name=name, resources=self.resources, definitions=defs
        ) as context:
            tick = sensor.evaluate_tick(context)
        self._cursors[name] = tick.cursor
        return tick

    def execute(self, job, tags=None, partition=None):
        result = defs.resolve_job_def(job).execute_in_process(
            QUIET, self.instance, partition, raise_on_error=False, tags=tags, resources=self.resources
        )
        self.results.append(result)
        return result

    def turn(self):
        """Until no sensor requests a run. Returns each run's job, with a `!` if it failed."""
        first, before = len(self.results), None
        while before != len(self.results):
            before = len(self.results)
            for sensor in defs.get_repository_def().sensor_defs:
                for request in self.ask(sensor.name).run_requests:
                    self.execute(
                        request.job_name or sensor.job_name, request.tags | {"dagster/sensor_name": sensor.name}
                    )
            assert len(self.results) < first + 20, "The sensors never come to rest."
        return [result.dagster_run.job_name + "!" * (not result.success) for result in self.results[first:]]

    def launch(self, first, last, **tags):
        """As a person does who selects a range of `translations`."""
        selected = {"dagster/asset_partition_range_start": first, "dagster/asset_partition_range_end": last}
        return self.execute("translate", selected | {f"dagster/{name}": value for name, value in tags.items()})

    def last(self, job):
        return next(result for result in reversed(self.results) if result.dagster_run.job_name == job)

    def check(self, name):
        """The latest result of a check, its metadata as plain values."""
        evaluations = (one for result in reversed(self.results) for one in result.get_asset_check_evaluations())
        found = next(one for one in evaluations if one.check_name == name)
        return {"passed": found.passed} | plain(found.metadata)


def plain(metadata):
    return {
        name: [dict(row.data) for row in value.records] if isinstance(value, dg.TableMetadataValue) else value.value
        for name, value in metadata.items()
    }


def recorded(result):
    """The metadata of each partition that a run materialized."""
    events = result.get_asset_materialization_events()
    return {event.partition: plain(event.materialization.metadata) for event in events}


def failure(result):
    return result.get_step_failure_events()[0].step_failure_data.user_failure_data.description
