"""The parameters of process groups, parallel layers and processes that programs seldom pass."""

from tests.conformance.cases.distributed import MODEL, SET_UP, alone, case, together

LATER = "group=group, async_op=True"
SLOW = {"slow": True, "respell": False}

CASES = [
    together(
        f"""
        import datetime
        minute = datetime.timedelta(seconds=60)
        group = dist.new_group([0, 1], minute, 'gloo', opaque(None), True, 'pair', opaque(None))
        row = x.detach()[:, 0] + rank
        parts, gathered, swapped = ([torch.zeros(n), torch.zeros(n)] for n in (4, 4, 2))
        joined, single, uneven = torch.zeros(8), torch.zeros(8), torch.zeros(2 + 4 * rank)
        a, b, c, share = torch.zeros(2), torch.zeros(2), torch.zeros(2), torch.zeros(2)
        told, most, halves = row.clone(), row.clone(), [row[:2], row[2:]]
        work: dist.Work = dist.all_gather(parts, row, {LATER})
        work.wait(minute)
        dist.all_gather_into_tensor(joined, row, {LATER}).wait()
        dist.all_gather_single(single, row, {LATER}).wait()
        dist.all_to_all(swapped, halves, {LATER}).wait()
        dist.all_to_all_single(uneven, row, [1 + 2 * rank] * 2, [1, 3], {LATER}).wait()
        dist.broadcast(told, group_src=1, {LATER}).wait()
        dist.gather(row, gathered if rank else None, group_dst=1, {LATER}).wait()
        dist.reduce(most, op=dist.ReduceOp.MAX, group_dst=1, {LATER}).wait()
        dist.reduce_scatter(a, halves, dist.ReduceOp.MAX, {LATER}).wait()
        dist.reduce_scatter_single(b, row, {LATER}).wait()
        dist.reduce_scatter_tensor(c, row, dist.ReduceOp.MIN, {LATER}).wait()
        dist.scatter(share, halves if rank else None, group_src=1, {LATER}).wait()
        results_of = *parts, joined, single, *swapped, uneven, told, *gathered, a, b, c, share
        out += [t.tolist() for t in results_of] + [most.tolist() if rank else None]
        dist.scatter(share, [row[2:], row[:2]] if rank else None, src=1)
        everyone, one, other, said = [None] * 2, [None] * 2, [None] * 2, [rank]
        dealt, again = [None], [None]
        dist.all_gather_object(everyone, rank, group)
        dist.gather_object(rank, one if rank else None, dst=1)
        dist.gather_object(-rank, other if rank else None, group=group, group_dst=1)
        dist.broadcast_object_list(said, group=group, device=torch.device('cpu'), group_src=1)
        dist.scatter_object_list(dealt, ['a', 'b'] if rank else None, src=1)
        dist.scatter_object_list(again, ['c', 'd'] if rank else None, group=group, group_src=1)
        dist.barrier(async_op=True, device_ids=opaque(None), timeout=minute).wait()
        dist.monitored_barrier(group, minute, wait_all_ranks=True)
        out += [share.tolist(), everyone, one, other, said, dealt, again]
        """,
        slow=True,
    ),
    together(
        MODEL,
        """
        model = DDP(
            net, output_device=opaque(None), dim=1, init_sync=False, process_group=dist.group.WORLD,
            bucket_cap_mb=1, check_reduction=True, gradient_as_bucket_view=True, static_graph=True,
            delay_all_reduce_named_params=opaque(None), param_to_hook_all_reduce=opaque(None),
            skip_all_reduce_unused_params=opaque(False), bucket_cap_mb_list=opaque(None),
            batched_grad_copy=True, forward_sync_buffers=False,
        )
        model(batch, more=True).pow(3).sum().backward()
        out += [gradients(), net.some.bias.tolist()]
        """,
        slow=True,
    ),
    alone(
        """
        world = dist.group.WORLD
        m = nn.SyncBatchNorm(3, 1e-3, 0.3, False, False, world, 'cpu', torch.float64, bias=False)
        turned = nn.SyncBatchNorm.convert_sync_batchnorm(nn.BatchNorm1d(3), world)
        parallel = DDP(same_weights(nn.Linear(3, 2)))
        out = [m.eval()(x.double()), list(m.state_dict()), turned.eval()(x)]
        out.append(parallel.forward(input=x))
        out.append([opaque(kind) is None for kind in (dist.ProcessGroup, dist.Work)])
        """,
        respell=False,
    ),
    case(
        SET_UP
        + """
import datetime
with tempfile.TemporaryDirectory() as folder:
    dist.init_process_group(
        'gloo', f'file://{folder}/meet', datetime.timedelta(seconds=60), 1, 0, group_name='all',
        pg_options=opaque(None), device_id=opaque(None),
    )
    size = dist.get_world_size()
    dist.destroy_process_group()
size
""",
        **SLOW,
    ),
    case(
        """
        import torch.multiprocessing as mp
        def put(queue, *, word):
            queue.put(word)
        queue, joinable = mp.Queue(1), mp.JoinableQueue(1)
        child = mp.Process(opaque(None), put, 'child', (queue,), {'word': 'a'}, daemon=True)
        child.start()
        out = [queue.get(), child.name, child.daemon, joinable.put(1), joinable.full()]
        child.join()
        with mp.Pool(1, abs, (1,), maxtasksperchild=1) as pool:
            out.append(pool.map(abs, [-1]))
        out += [mp.Barrier(1, lambda: out.append('met'), 5).wait(), mp.Pipe(False)[0].writable]
        out += [mp.Semaphore(2).get_value(), mp.BoundedSemaphore(3).get_value()]
        out += [mp.Array('i', [1, 2], lock=False)[:], mp.Value('i', 4, lock=False).value]
        out += [mp.Condition(mp.Lock()).acquire(), mp.get_start_method(True) in (None, 'fork')]
        out += [mp.ProcessExitedException('b', 0, 1, -9, 'SIGKILL').signal_name]
        out += [mp.ProcessError('a').args, mp.TimeoutError('b').args]
        started = mp.spawn(abs, join=False, daemon=True, start_method='fork')
        out, started.join()
        """,
        **SLOW,
    ),
    *(
        case(f"try:\n    torch.{name}(why=1)\nexcept TypeError:\n    x = None\nx", respell=False)
        for name in (
            "multiprocessing.ProcessError",
            "multiprocessing.TimeoutError",
            "jit.TracerWarning",
        )
    ),
]
