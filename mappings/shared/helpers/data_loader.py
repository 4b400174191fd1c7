"""Loading batches, in this process or in workers."""

import collections
import contextlib
import itertools
import multiprocessing
import multiprocessing.connection
import os
import pickle
import queue
import random
import threading
import traceback
import types
import weakref
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .collation import default_collate, default_convert
from .datasets import _is_stream, _samples_at
from .samplers import BatchSampler, RandomSampler, _index_stream, _long_word
from .target import _InOrderSampler, _start_worker


def get_worker_info() -> Any:
    """Give the `id`, `num_workers`, `seed` and `dataset` of a loader's worker, or else None."""
    return getattr(multiprocessing.current_process(), "loader_worker_info", None)


def _batch_fetcher(
    dataset: Any, collate: Callable[..., Any], is_batched: bool, drop_last: bool
) -> Callable[[Any], Any]:
    """Start an epoch, as a function from indices to their batch."""
    if not _is_stream(dataset):
        return lambda index: collate(_samples_at(dataset, index) if is_batched else dataset[index])
    samples = iter(dataset)

    def fetch(index: Any) -> Any:
        nonlocal samples
        if not is_batched:
            return collate(next(samples))
        batch = list(itertools.islice(samples, len(index)))
        if len(batch) < len(index):
            samples = iter(())  # some iterators start again after their end
            if drop_last or not batch:
                raise StopIteration
        return collate(batch)

    return fetch


def _loader_worker(pipe: Any, stop: Any, info: Any, init: Any, settings: tuple[Any, ...]) -> None:
    """Answer each task with a batch, an error, or the end of the stream."""
    process: Any = multiprocessing.current_process()
    parent: Any = multiprocessing.parent_process()
    process.loader_worker_info = info
    _start_worker(info.seed)
    random.seed(info.seed)
    np.random.seed(divmod(info.seed, 2**32))
    answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def send() -> None:  # in a thread, so that loading goes on while the pipe is full
        with contextlib.suppress(OSError):
            while True:
                pipe.send_bytes(answers.get())

    threading.Thread(target=send, daemon=True).start()
    fetch = None
    with contextlib.suppress(KeyboardInterrupt, EOFError, ConnectionError):
        while pipe in multiprocessing.connection.wait([pipe, parent.sentinel]):
            task, index = pickle.loads(pipe.recv_bytes())
            if stop.is_set():
                return
            if task == "restart":
                fetch = None
                continue
            try:
                if init is not None:
                    init(info.id)
                    init = None
                fetch = fetch or _batch_fetcher(info.dataset, *settings)
                answers.put(pickle.dumps(("batch", fetch(index))))
            except StopIteration:
                answers.put(pickle.dumps(("end", None)))
            except Exception as error:
                where = f"Caught {type(error).__name__} in DataLoader worker process {info.id}."
                message = f"{where}\nOriginal {traceback.format_exc()}"
                try:
                    answer = pickle.dumps(("error", type(error)(message)))
                    pickle.loads(answer)
                except Exception:  # the class is local, or needs other arguments
                    answer = pickle.dumps(("error", RuntimeError(message)))
                answers.put(answer)


def _stop_workers(owner: int, stop: Any, workers: dict[Any, Any]) -> None:
    """Let the workers finish their batch, and end those that do not."""
    if os.getpid() != owner:  # a fork inherited this finalizer
        return
    stop.set()
    for pipe in workers:
        with contextlib.suppress(OSError):
            pipe.send(("stop", None))
    for pipe, process in workers.items():
        process.join(5)
        process.terminate()
        pipe.close()


class _LoaderIterator:
    """One pass over a loader, in this process."""

    def __init__(self, loader: Any) -> None:
        is_batched = loader.batch_sampler is not None
        self._dataset = loader.dataset
        self._sampler = loader.batch_sampler if is_batched else loader.sampler
        self._settings = (loader.collate_fn, is_batched, loader.drop_last)
        self._indices = iter(self._sampler)
        self._base_seed = _long_word(_index_stream(loader.generator)) % 2**63
        self._start(loader)

    def _start(self, loader: Any) -> None:
        self._fetch = _batch_fetcher(self._dataset, *self._settings)

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        return self._fetch(next(self._indices))

    def __len__(self) -> int:
        return len(self._sampler)


class _WorkerIterator(_LoaderIterator):
    """Passes over a loader whose workers take turns."""

    def _start(self, loader: Any) -> None:
        context = loader.multiprocessing_context
        if context is None or isinstance(context, str):
            context = multiprocessing.get_context(context)
        self._timeout = loader.timeout or None
        self._persists = loader.persistent_workers
        self._ahead = loader.num_workers * (loader.prefetch_factor or 2)
        self._workers: dict[Any, Any] = {}
        self._pending: collections.deque[Any] = collections.deque()
        stop = context.Event()
        self._stop = weakref.finalize(self, _stop_workers, os.getpid(), stop, self._workers)
        for number in range(loader.num_workers):
            info = types.SimpleNamespace(id=number, num_workers=loader.num_workers)
            info.seed, info.dataset = self._base_seed + number, self._dataset
            ours, theirs = context.Pipe()
            arguments = (theirs, stop, info, loader.worker_init_fn, self._settings)
            process = context.Process(target=_loader_worker, args=arguments, daemon=True)
            process.start()
            theirs.close()
            self._workers[ours] = process
        self.restart()

    def restart(self) -> None:
        while self._pending:
            self._receive(self._pending.popleft())
        self._indices = iter(self._sampler)
        self._turns = collections.deque(self._workers)
        for pipe in self._workers:
            self._send(pipe, "restart", None)
        for _ in range(self._ahead):
            self._request()

    def _send(self, pipe: Any, task: str, index: Any) -> None:
        with contextlib.suppress(ConnectionError):  # `_receive` reports a dead worker
            pipe.send_bytes(pickle.dumps((task, index)))

    def _request(self) -> None:
        for index in itertools.islice(self._indices, 1 if self._turns else 0):
            self._send(self._turns[0], "fetch", index)
            self._pending.append(self._turns[0])
            self._turns.rotate(-1)

    def _receive(self, pipe: Any) -> bytes:
        process = self._workers[pipe]
        if not multiprocessing.connection.wait([pipe, process.sentinel], self._timeout):
            self._pending.appendleft(pipe)
            raise RuntimeError(f"DataLoader timed out after {self._timeout} seconds")
        with contextlib.suppress(EOFError, OSError):
            if pipe.poll():
                return pipe.recv_bytes()
        self._stop()
        raise RuntimeError(
            f"DataLoader worker (pid {process.pid}) exited unexpectedly with {process.exitcode}"
        )

    def __next__(self) -> Any:
        while self._pending:
            pipe = self._pending.popleft()
            kind, value = pickle.loads(self._receive(pipe))
            if pipe not in self._turns:
                continue
            if kind == "end":
                self._turns.remove(pipe)
            self._request()
            if kind == "error":
                raise value
            if kind == "batch":
                return value
        if not self._persists:
            self._stop()
        raise StopIteration


class DataLoader:
    """Take samplers and leave batches as `collate_fn` made them."""

    def __class_getitem__(cls, item: Any) -> types.GenericAlias:
        return types.GenericAlias(cls, item)

    def __init__(
        self,
        dataset: Any,
        batch_size: int | None = 1,
        shuffle: bool | None = None,
        sampler: Any = None,
        batch_sampler: Any = None,
        num_workers: int = 0,
        collate_fn: Any = None,
        pin_memory: bool = False,
        drop_last: bool = False,
        timeout: float = 0,
        worker_init_fn: Any = None,
        multiprocessing_context: Any = None,
        generator: Any = None,
        *,
        prefetch_factor: int | None = None,
        persistent_workers: bool = False,
        pin_memory_device: str = "",
        in_order: bool = True,
    ) -> None:
        if min(num_workers, timeout, prefetch_factor or 0) < 0:
            raise ValueError("num_workers, timeout and prefetch_factor must not be negative")
        if not num_workers and (prefetch_factor is not None or persistent_workers):
            raise ValueError("prefetch_factor and persistent_workers need num_workers > 0")
        orders = bool(shuffle) + (sampler is not None) + (batch_sampler is not None)
        if orders and _is_stream(dataset):
            raise ValueError("an IterableDataset takes no shuffle, sampler or batch_sampler")
        if orders > 1:
            raise ValueError("shuffle, sampler and batch_sampler exclude one another")
        if batch_sampler is not None and batch_size != 1:
            raise ValueError("batch_sampler and batch_size exclude one another")
        if drop_last and (batch_sampler is not None or batch_size is None):
            raise ValueError("drop_last needs a batch_size, and no batch_sampler")

        if _is_stream(dataset):
            sampler = itertools.repeat(None)
        elif shuffle:
            sampler = RandomSampler(dataset, generator=generator)
        elif sampler is None:
            sampler = _InOrderSampler(dataset)
        if batch_sampler is not None:
            batch_size = None
        elif batch_size is not None:
            batch_sampler = BatchSampler(sampler, batch_size, drop_last)
        if collate_fn is None:
            collate_fn = default_convert if batch_sampler is None else default_collate
        if isinstance(multiprocessing_context, str):
            multiprocessing_context = multiprocessing.get_context(multiprocessing_context)

        self.dataset = dataset
        self.batch_size = batch_size
        self.sampler = sampler
        self.batch_sampler = batch_sampler
        self.num_workers = num_workers
        self.collate_fn = collate_fn
        self.pin_memory = pin_memory
        self.drop_last = drop_last
        self.timeout = timeout
        self.worker_init_fn = worker_init_fn
        self.multiprocessing_context = multiprocessing_context
        self.generator = generator
        self.prefetch_factor = (prefetch_factor or 2) if num_workers else None
        self.persistent_workers = persistent_workers
        self.pin_memory_device = pin_memory_device
        self.in_order = in_order
        self._iterator: _WorkerIterator | None = None

    def __iter__(self) -> Iterator[Any]:
        if not self.num_workers:
            return _LoaderIterator(self)
        if not self.persistent_workers:
            return _WorkerIterator(self)
        if self._iterator is None:
            self._iterator = _WorkerIterator(self)
        else:
            self._iterator.restart()
        return self._iterator

    def __len__(self) -> int:
        if not _is_stream(self.dataset):
            return len(self.sampler if self.batch_sampler is None else self.batch_sampler)
        whole, rest = divmod(len(self.dataset), self.batch_size or 1)
        return whole + bool(rest and not self.drop_last)
