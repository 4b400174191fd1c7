"""Process groups and parallel layers, in one process and in two that meet on loopback."""

from textwrap import dedent, indent

from tests.conformance.case import floats, using

case = using(x=floats(4, 3), images=floats(4, 3, 2, 2))

SET_UP = """
import os, socket, tempfile
import torch.distributed as dist
import torch.multiprocessing as mp
from torch.nn.parallel import DistributedDataParallel as DDP
os.environ['GLOO_SOCKET_IFNAME'] = 'lo'
"""
ALONE = """
with tempfile.TemporaryDirectory() as folder:
    dist.init_process_group('gloo', f'file://{{folder}}/meet', world_size=1, rank=0)
    try:
{}
    finally:
        dist.destroy_process_group()
out
"""
# A rank exits with its locals alive, since torch may hang as it frees a parallel model.
TOGETHER = """
def work(rank, port, results):
    dist.init_process_group('gloo', f'tcp://127.0.0.1:{{port}}', rank=rank, world_size={size})
    out = []
{body}
    results[rank].put(out)
    dist.barrier()
    dist.destroy_process_group()
    os._exit(0)
with socket.socket() as probe:
    probe.bind(('127.0.0.1', 0))
    port = probe.getsockname()[1]
results = [mp.SimpleQueue() for _ in range({size})]
mp.start_processes(work, (port, results), {size}, start_method='fork')
[result.get() for result in results]
"""
MODEL = """
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(3, 2), nn.BatchNorm1d(2))
        self.some, self.none = nn.Linear(2, 2), nn.Linear(2, 2)
        self.own = torch.zeros(1 + rank)
    def forward(self, x, more=False):
        return self.some(self.body(x)) if more else self.body(x)
net = same_weights(Net())
with torch.no_grad():
    net.some.bias.add_(rank)
batch = x.detach() * (1 + rank)
def gradients():
    return [None if p.grad is None else p.grad.tolist() for p in net.parameters()]
"""


def alone(body, **options):
    return case(SET_UP + ALONE.format(indent(dedent(body), " " * 8)), **options)


def together(*parts, size=2, **options):
    body = indent("".join(map(dedent, parts)), " " * 4)
    return case(SET_UP + TOGETHER.format(body=body, size=size), respell=False, **options)


ONE_PROCESS = [
    case("""
        import torch.distributed as dist
        available = dist.is_available(), dist.is_gloo_available(), dist.is_nccl_available() is None
        absent = dist.is_mpi_available(), dist.is_ucc_available(), dist.is_xccl_available()
        launch = dist.is_torchelastic_launched(), dist.get_node_local_rank(3)
        names = dist.Backend.GLOO, dist.Backend.NCCL, dist.get_default_backend_for_device('cpu')
        available, absent, launch, names, dist.is_initialized(), dist.group.WORLD
        """),
    alone("""
        group: dist.ProcessGroup = dist.new_group([0])
        t = x.detach().clone()
        work: dist.Work = dist.all_reduce(t, dist.ReduceOp.SUM, group, async_op=True)
        work.wait()
        dist.monitored_barrier()
        out = [t, work.is_completed(), dist.barrier(), dist.get_backend(), dist.is_initialized()]
        out += [dist.get_rank(), dist.get_world_size(dist.GroupMember.WORLD)]
        out += [group.rank(), group.size()]
        out += [isinstance(group, dist.ProcessGroup), isinstance(work, dist.Work)]
        dist.destroy_process_group(group)
        """),
    alone("""
        m = DDP(same_weights(nn.Linear(3, 2)), find_unused_parameters=True)
        m.require_backward_grad_sync = False
        out = [m(x), m.forward(x), list(m.state_dict()), m.module.weight, isinstance(m, DDP)]
        out += [m.device_ids, str(m.device), m.broadcast_buffers, m.find_unused_parameters]
        out += [m.static_graph, m.require_backward_grad_sync, dist.get_rank(m.process_group)]
        """),
    case("""
        m = same_weights(nn.DataParallel(nn.Bilinear(3, 3, 2)))
        keys = list(m.state_dict())
        m(x, x), m.forward(x, x), keys, m.module.bias, m.device_ids, isinstance(m, nn.DataParallel)
        """),
    case("same_weights(nn.DataParallel(nn.Linear(3, 2), device_ids=[0, 1]))(x)", expect="review"),
    case(
        "m = same_weights(nn.SyncBatchNorm(3, 1e-3, 0.3)); m(images), m.forward(x), m.state_dict()"
    ),
    case("""
        m = nn.SyncBatchNorm(3)
        m(x), m.reset_running_stats(), m.reset_parameters()
        settings = m.affine, m.eps, m.momentum, m.num_features, m.track_running_stats
        tensors = m.weight, m.bias, m.running_mean, m.running_var, m.num_batches_tracked
        settings, tensors, m.process_group
        """),
    case("""
        old = same_weights(nn.Sequential(nn.BatchNorm2d(3, momentum=0.4), nn.InstanceNorm2d(3)))
        weight = old[0].weight
        m = nn.SyncBatchNorm.convert_sync_batchnorm(old)
        kinds = [isinstance(layer, nn.SyncBatchNorm) for layer in m]
        m(images), kinds, m[0].weight is weight, m.state_dict()
        """),
]

SEVERAL_PROCESSES = [
    together("""
        ops = dist.ReduceOp
        for op in ops.SUM, ops.AVG, ops.MAX, ops.MIN, dist.ReduceOp.PRODUCT, dist.reduce_op.SUM:
            t = x.detach() + rank
            dist.all_reduce(t, op)
            out.append(t.tolist())
        for dtype in torch.float16, torch.bfloat16, torch.float64, torch.uint8, torch.int32:
            t = torch.tensor([rank + 1, 5]).to(dtype)
            dist.all_reduce(t, op=dist.ReduceOp.SUM, async_op=True).wait()
            out.append(t.double().tolist())
        flags, whole = torch.tensor([rank == 1, False]), x.detach() * rank
        dist.all_reduce(flags, dist.ReduceOp.MAX)
        dist.all_reduce(whole[1], dist.ReduceOp.AVG)
        dist.broadcast(whole[2:], src=1)
        leaf = (x.detach() * rank).requires_grad_()
        loss = (leaf * leaf).sum()
        dist.all_reduce(loss, dist.ReduceOp.MIN)
        loss.backward()
        dist.all_reduce(leaf.grad)
        out += [flags.tolist(), whole.tolist(), loss.item(), leaf.grad.tolist()]
        t = torch.tensor(rank + 2.0)
        dist.reduce(t, 1)
        out.append(t.item() if rank == 1 else None)
        """),
    together("""
        own = (x.detach() + rank).t()
        whole, joined, stacked = torch.zeros(2, 3, 4), torch.zeros(6, 4), torch.zeros(6, 4)
        dist.all_gather([whole[0], whole[1]], own.contiguous())
        dist.all_gather_into_tensor(joined, own.contiguous())
        dist.all_gather_single(stacked, own.contiguous())
        parts = [torch.tensor(False), torch.tensor(False)]
        dist.gather(torch.tensor(rank == 0), parts if rank == 1 else None, dst=1)
        share = torch.zeros(2, dtype=torch.int64)
        dist.scatter(share, [torch.arange(2), torch.arange(5, 7)] if rank == 0 else None)
        a, b, c, d = torch.zeros(2), torch.zeros(2), torch.zeros(2), torch.zeros(4)
        row = x.detach()[:, 0] + rank
        dist.reduce_scatter_tensor(a, row)
        dist.reduce_scatter_single(b, row, dist.ReduceOp.MAX)
        dist.reduce_scatter(c, [row[:2], row[2:]])
        dist.all_to_all_single(d, row)
        swapped = [torch.zeros(2), torch.zeros(2)]
        dist.all_to_all(swapped, [row[:2], row[2:]])
        out += [t.tolist() for t in (whole, joined, stacked, *parts, share, a, b, c, d, *swapped)]
        everyone, one, told, dealt = [None] * 2, [None] * 2, [rank, 'r' * rank], [None]
        dist.all_gather_object(everyone, {'rank': [rank] * (1 + 50 * rank)})
        dist.gather_object(rank, one if rank == 0 else None)
        dist.broadcast_object_list(told, src=1)
        dist.scatter_object_list(dealt, ['a', ('b', 2)] if rank == 0 else None)
        out += [everyone, one, told, dealt]
        """),
    together(
        """
        pair, lone, t = dist.new_group([2, 1]), dist.new_group(ranks=[0]), torch.tensor([rank + 1])
        dist.all_reduce(t, group=pair)
        dist.all_reduce(t, group=lone)
        out += [t.item(), dist.get_rank(), dist.get_rank(pair), dist.get_world_size(lone)]
        if rank:
            t = torch.tensor([rank])
            dist.broadcast(t, 2, pair)
            dist.barrier(pair)
            out += [t.item(), dist.get_process_group_ranks(pair), dist.get_backend(pair)]
            out += [dist.get_global_rank(pair, 0), dist.get_group_rank(pair, 2)]
        out.append(list(torch.utils.data.DistributedSampler(range(8))))
        """,
        size=3,
    ),
    together(
        """
        t = torch.tensor([rank + 1.0])
        out.append(dist.recv(t, 0) if rank else dist.send(t, 1))
        out.append(t.tolist())
        """,
        expect="review",
    ),
    together(
        MODEL,
        """
        model = DDP(net, find_unused_parameters=True)
        for step in range(3):
            model.zero_grad()
            with model.no_sync():
                model(batch + step).pow(3).sum().backward()
            out.append(gradients())
            model(batch, more=rank == step).pow(3).sum().backward()
            out.append(gradients())
        model.eval()
        with torch.no_grad():
            out.append(model(batch).tolist())
        out += [{key: value.tolist() for key, value in model.state_dict().items()}, len(net.own)]
        """,
    ),
    together(
        MODEL,
        """
        net.none.requires_grad_(False)
        model = DDP(net, broadcast_buffers=False)
        for step in range(2):
            (model(batch, True).pow(3) + model(batch + 1, True)).sum().backward()
            out += [gradients(), net.body[1].running_mean.tolist()]
        net(batch * rank, True).pow(3).sum().backward()
        out.append(gradients())
        """,
    ),
]

MULTIPROCESSING = [
    # A spawned process cannot import a case, so tests/programs starts real ones.
    case("torch.multiprocessing.spawn(print, nprocs=0)"),
    case(
        """
        import os
        import torch.multiprocessing as mp
        def fail(rank, how):
            if rank == 1:
                os._exit(3) if how else [][0]
        out = []
        try:
            mp.start_processes(fail, args=(0,), nprocs=2, start_method='fork')
        except mp.ProcessRaisedException as error:
            out += [error.error_index, 'IndexError' in str(error)]
        try:
            mp.start_processes(fail, args=(1,), nprocs=2, start_method='fork')
        except mp.ProcessExitedException as error:
            out += [error.error_index, error.exit_code]
        started = mp.start_processes(abs, join=False, daemon=True, start_method='fork')
        made = mp.ProcessRaisedException('a', 0, 1), mp.ProcessExitedException('b', 0, 1, 2)
        out, list(map(str, made)), len(started.pids()), started.join()
        """,
        respell=False,
    ),
    case(
        """
        from torch import multiprocessing as mp
        from torch.multiprocessing import Process, Queue
        mp.set_sharing_strategy('file_descriptor')
        mp.freeze_support()
        before = mp.get_start_method()
        mp.set_start_method('fork', force=True)
        queue, done = Queue(), mp.Event()
        child = Process(target=lambda: (queue.put(x.detach() * 2), done.wait(60)))
        child.start()
        doubled = queue.get().clone()
        done.set()
        child.join()
        with mp.Pool(1) as pool, mp.Manager() as manager:
            results = pool.map(abs, [-1, 2]), list(manager.list([1]))
        made = [mp.Pipe(), mp.JoinableQueue(), mp.Lock(), mp.RLock(), mp.Semaphore(), mp.Barrier(1)]
        made += [mp.BoundedSemaphore(), mp.Condition(), mp.Value('i', 1), mp.Array('i', 1)]
        made += [mp.RawValue('i', 1), mp.RawArray('i', 1), mp.get_context('spawn'), mp.get_logger()]
        made += [mp.current_process(), mp.parent_process(), mp.active_children()]
        made += [mp.TimeoutError(), mp.ProcessError()]
        facts = mp.cpu_count(), mp.get_start_method(), mp.get_all_start_methods()
        mp.set_start_method(before, force=True)
        doubled, results, facts, [type(item).__name__ for item in made]
        """,
        respell=False,
    ),
]

CASES = ONE_PROCESS + SEVERAL_PROCESSES + MULTIPROCESSING
