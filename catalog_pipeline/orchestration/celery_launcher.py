"""Dagster's Celery launcher, which here also notices a worker that has died."""

from functools import cached_property

import dagster as dg
from dagster._core.launcher import CheckRunHealthResult, WorkerStatus
from dagster_celery.launcher import CeleryRunLauncher
from dagster_celery.tags import DAGSTER_CELERY_TASK_ID_TAG

_ANSWER_SECONDS = 5


class WatchfulCeleryRunLauncher(CeleryRunLauncher):
    """Celery reports a dead worker's task as started for ever, so the worker itself is asked."""

    @cached_property
    def _unanswered(self) -> set[str]:
        return set()

    def check_run_worker_health(self, run: dg.DagsterRun) -> CheckRunHealthResult:
        health = super().check_run_worker_health(run)
        task = run.tags[DAGSTER_CELERY_TASK_ID_TAG]
        if health.status != WorkerStatus.RUNNING or self._is_being_run(task):
            self._unanswered.discard(task)
        elif task in self._unanswered:
            return CheckRunHealthResult(WorkerStatus.FAILED, "Its worker is gone. What was paid for is kept.")
        else:
            # One silence may be a worker that is reconnecting to the broker.
            self._unanswered.add(task)
        return health

    def _is_being_run(self, task: str) -> bool:
        # Every worker is asked, since those on one machine share a name unless they are given their own.
        answers = self.celery.control.broadcast("query_task", {"ids": [task]}, reply=True, timeout=_ANSWER_SECONDS)
        return any(task in tasks for answer in answers for tasks in answer.values())
