"""Hands jobs to Dask, which places them, and plays again those of a worker that dies."""

from __future__ import annotations

import contextlib
import itertools
import json
import pickle
import uuid
from collections.abc import Iterable, Iterator
from typing import Any

from distributed import Client, Future, as_completed

from .. import _native
from . import _worker

# Enough to keep workers busy, and few enough that a million matches need little memory.
_OPEN_JOBS_A_THREAD = 4
_LEAST_OPEN_JOBS = 256
# A bot's fault is an outcome. Only a worker's fault raises, and it may pass.
_RETRIES = 2


class Dispatch:
    """One run on a cluster. Leaving it cancels what is left."""

    def __init__(self, client: Client, *, sandbox: bool, keeps_files: bool) -> None:
        self._client = client
        self._run = _worker.Run(uuid.uuid4().hex, _native.VERSION, sandbox, keeps_files)
        self._shipped: dict[str, Future[Any]] = {}
        self._open: dict[Future[Any], int] = {}

    def __enter__(self) -> Dispatch:
        return self

    def __exit__(self, *_: object) -> None:
        if self._client.status != "running":
            return
        # A cluster that is gone has nothing to clean, and must not hide the first error.
        with contextlib.suppress(OSError):
            self._client.cancel([*self._open, *self._shipped.values()])
            self._client.run(_worker.release, self._run.name, on_error="ignore")

    def play_all(
        self, jobs: Iterable[str], entries: dict[str, _worker.Parcel]
    ) -> Iterator[tuple[int, str]]:
        """Yields each job's index and outcome, as they end."""
        for digest in entries.keys() - self._shipped.keys():
            # A task and not `scatter`, whose data would be lost with the worker that holds it.
            parcel = pickle.dumps(entries[digest])
            self._shipped[digest] = self._client.submit(pickle.loads, parcel, key=self._key("bot"))
        threads = sum(self._client.nthreads().values())
        most_open = max(_LEAST_OPEN_JOBS, _OPEN_JOBS_A_THREAD * threads)

        waiting = enumerate(jobs)
        first = [self._submit(*job) for job in itertools.islice(waiting, most_open)]
        ending = as_completed(first, loop=self._client.loop)
        for future in ending:
            outcome: str = future.result()
            if job := next(waiting, None):
                ending.add(self._submit(*job))
            yield self._open.pop(future), outcome
            future.release()

    def _submit(self, index: int, job: str) -> Future[Any]:
        entries = [self._shipped[digest] for digest in json.loads(job)["entries"]]
        future: Future[Any] = self._client.submit(
            _worker.play, self._run, job, *entries, key=self._key("match"), retries=_RETRIES
        )
        self._open[future] = index
        return future

    def _key(self, kind: str) -> str:
        return f"botliga_{kind}-{uuid.uuid4().hex}"
