"""Joining processes into groups, from the settings that torch reads."""

import contextlib
import io
import os
import socket
import tempfile
import time
import urllib.parse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import paddle


def dist_world() -> Any:
    """Give the group of all processes, or None before it is set up."""
    return paddle.distributed.get_group(0) if paddle.distributed.is_initialized() else None


def _process_group(group: Any) -> Any:
    """Read None as the group of all processes."""
    if not paddle.distributed.is_initialized():
        raise ValueError("there is no default process group; call init_process_group first")
    return dist_world() if group is None else group


def _launch_setting(name: str) -> str:
    """Read what a launcher must have put in the environment."""
    if not os.environ.get(name):
        raise ValueError(f"init_process_group needs the environment variable {name}")
    return os.environ[name]


@contextlib.contextmanager
def _address_in_file(path: Path, rank: int, seconds: float) -> Iterator[str]:
    """Have rank 0 choose a free port, and tell the others through a file."""
    if rank == 0:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            path.write_text(f"{socket.gethostname()} {probe.getsockname()[1]}\n")
    deadline = time.monotonic() + seconds
    while not (path.exists() and (line := path.read_text()).endswith("\n")):
        if time.monotonic() > deadline:
            raise TimeoutError(f"rank 0 did not write its address to {path}")
        time.sleep(0.02)
    host, port = line.split()
    try:
        yield f"{'127.0.0.1' if host == socket.gethostname() else host}:{port}"
    finally:
        if rank == 0:
            path.unlink(missing_ok=True)


def _master_address(url: Any, rank: int, world_size: int, seconds: float) -> Any:
    """Give a context that holds the `host:port` where the processes meet."""
    if url.scheme == "file":
        return _address_in_file(Path(urllib.parse.unquote(url.path)), rank, seconds)
    if url.scheme == "tcp":
        return contextlib.nullcontext(url.netloc)
    host, port = _launch_setting("MASTER_ADDR"), int(_launch_setting("MASTER_PORT"))
    if os.environ.get("TORCHELASTIC_USE_AGENT_STORE") != "True":
        return contextlib.nullcontext(f"{host}:{port}")
    # torchrun itself listens on the port, with a protocol that Paddle does not speak.
    if os.environ.get("LOCAL_WORLD_SIZE") != str(world_size):
        return contextlib.nullcontext(f"{host}:{port + 1}")
    attempt = os.environ.get("TORCHELASTIC_RESTART_COUNT", "0")
    path = Path(tempfile.gettempdir(), f"paddle-master-{os.getppid()}-{port}-{attempt}")
    return _address_in_file(path, rank, seconds)


def _paddle_backend(backend: str | None) -> str:
    """Choose one backend, where torch may have one for each kind of device."""
    names = {part.rpartition(":")[2] for part in (backend or "gloo,nccl").lower().split(",")}
    if "nccl" in names and paddle.cuda.is_available():
        return "nccl"
    if "gloo" not in names:
        raise RuntimeError(f"Paddle has no backend {backend!r} here; 'gloo' needs no GPU")
    return "gloo"


def _own_gpu(device: Any, rank: int) -> int:
    """Give the GPU that was asked for or selected, or else that of the local rank."""
    if device is not None:
        return paddle.device(device).index
    local_rank = int(os.environ.get("LOCAL_RANK", rank))
    return paddle.cuda.current_device() or local_rank % paddle.cuda.device_count()


def _connect(address: str, backend: str, rank: int, world_size: int) -> Any:
    """Set what Paddle's launcher would, and wait for the other processes."""
    os.environ.update(
        PADDLE_DISTRI_BACKEND=backend,
        PADDLE_MASTER=address,
        PADDLE_CURRENT_ENDPOINT=address,
        PADDLE_TRAINER_ID=str(rank),
        PADDLE_TRAINERS_NUM=str(world_size),
    )
    device = paddle.get_device()
    with contextlib.redirect_stdout(io.StringIO()):  # it prints a table of flags
        group = paddle.distributed.init_parallel_env()
    if (group.rank, group.nranks) != (rank, world_size):
        raise RuntimeError("Paddle cannot give a process a second rank or world size")
    paddle.distributed.barrier(group)
    if backend == "gloo":
        paddle.set_device(device)
    return group


def init_process_group(
    backend: str | None = None,
    init_method: str | None = None,
    timeout: Any = None,
    world_size: int = -1,
    rank: int = -1,
    store: Any = None,
    group_name: str = "",
    pg_options: Any = None,
    device_id: Any = None,
    _ranks: None = None,
) -> None:
    """Read torch's arguments and environment variables, and allow a world of one process."""
    if paddle.distributed.is_initialized():
        raise ValueError("the default process group is already set up")
    url = urllib.parse.urlparse(init_method or "env://")
    if store is not None or url.scheme not in ("env", "tcp", "file"):
        raise RuntimeError("the processes can meet only through env://, tcp:// or file://")
    query = dict(urllib.parse.parse_qsl(url.query))
    if rank < 0:
        rank = int(query.get("rank") or _launch_setting("RANK"))
    if world_size < 0:
        world_size = int(query.get("world_size") or _launch_setting("WORLD_SIZE"))
    if not 0 <= rank < world_size:
        raise ValueError(f"rank {rank} is not among {world_size} processes")
    backend = _paddle_backend(backend)
    if backend == "nccl":
        os.environ["FLAGS_selected_gpus"] = str(_own_gpu(device_id, rank))  # noqa: SIM112
    groups = paddle.distributed.communication.group
    if world_size == 1:
        group: Any = groups.Group(0, 0, [0])
    else:
        seconds = timeout.total_seconds() if timeout else 1800
        with _master_address(url, rank, world_size, seconds) as address:
            group = _connect(address, backend, rank, world_size)
    group.backend_name = backend
    if not paddle.distributed.is_initialized():  # Paddle registers neither a lone nor a reused one
        groups._add_new_group(group)


def destroy_process_group(group: Any = None) -> None:
    """Also take a group of one process, which Paddle does not know of."""
    group = _process_group(group)
    if group is dist_world() or group.nranks > 1:
        paddle.distributed.destroy_process_group(group)


def dist_new_group(
    ranks: Any = None,
    timeout: Any = None,
    backend: str | None = None,
    pg_options: Any = None,
    use_local_synchronization: bool = False,
    group_desc: str | None = None,
    device_id: Any = None,
    sort_ranks: bool = True,
) -> Any:
    """Count the process of a group of one as its member, which Paddle does not."""
    world = _process_group(None)
    if not sort_ranks:
        raise NotImplementedError("Paddle always sorts the ranks of a group")
    ranks = sorted(world.ranks if ranks is None else ranks)
    if not set(ranks) <= set(world.ranks):
        raise ValueError(f"the ranks {ranks} are not all among {world.nranks} processes")
    backend = _paddle_backend(backend or world.backend_name)
    if len(ranks) > 1:
        group: Any = paddle.distributed.new_group(ranks, backend)
    else:
        group = paddle.distributed.communication.group.Group(
            0 if world.rank in ranks else -1, -1, ranks
        )
    group.backend_name = backend
    return group


def dist_get_backend(group: Any = None) -> str:
    """Give the name in small letters, and for a group of one too."""
    return _process_group(group).backend_name


def dist_group_ranks(group: Any) -> list[int]:
    """List the global ranks of a group's members."""
    return list(_process_group(group).ranks)


def dist_local_rank(fallback_rank: int | None = None) -> int:
    """Read the rank within this machine, as torchrun sets it."""
    if "LOCAL_RANK" not in os.environ and fallback_rank is None:
        raise RuntimeError("LOCAL_RANK is not in the environment")
    return int(os.environ.get("LOCAL_RANK", fallback_rank or 0))


def dist_is_torchelastic_launched() -> bool:
    """Tell whether torchrun started this process."""
    return "TORCHELASTIC_RUN_ID" in os.environ
