"""einops, einx, safetensors and TensorBoard."""

from tests.conformance.tensor_pool import case


def einx(*calls):
    return case("import einx\n" + ", ".join(f"einx.{call}" for call in calls))


def each(names, arguments):
    """One case for many operations, which also passes the options that they all take."""
    return einx(*(f"{name}({arguments}, d=4, backend='torch')" for name in names.split()))


CASES = [
    case("""
        from einops import einsum, pack, parse_shape, rearrange, reduce, repeat, unpack
        packed, shapes = pack([x, a[:2]], 'b * d')
        (rearrange(x, 'b n (h d) -> b h n d', h=2), rearrange([x, y], 'k b n d -> b (k n) d'),
         repeat(m, 'b n d -> (b r) n d', r=2), repeat(v, 'd -> b d', b=3), packed,
         unpack(packed, shapes, 'b * d'), einsum(x, y, 'b i d, b j d -> b i j'),
         [reduce(x, 'b n d -> b 1', how) for how in ('min', 'max', 'sum', 'mean', 'prod')],
         reduce(x, '... -> ', 'mean'), reduce(m, 'b n d -> n', 'any'), parse_shape(x, 'b _ d'),
         rearrange(x, 'b n d -> d n b').max(1))
        """),
    case("""
        from einops.layers.torch import EinMix, Rearrange, Reduce
        model = same_weights(nn.Sequential(
            Rearrange('b n (h d) -> b (n h) d', h=2),
            EinMix('b (n h) d -> b n (h e)', weight_shape='h d e', bias_shape='e', h=2, d=2, e=3),
            Reduce('b (n k) e -> b e', 'max', k=3),
        ))
        model(x), list(model.state_dict()), isinstance(model[0], Rearrange)
        """),
    case(
        """
        import einops.layers.torch
        einops.layers.torch.Rearrange('a b -> b a')(a), einops.repeat(v, 'd -> 2 d')
        """
    ),
    case("from einops.layers import torch as layers\nlayers.Reduce('a b -> b', 'sum')(a)"),
    case(
        """
        from einops.layers.torch import EinMix
        EinMix('a -> b', 'a b', a=100, b=200).weight.detach()
        """,
        compare="distribution",
    ),
    case("""
        import pathlib, tempfile
        from safetensors import safe_open
        from safetensors.torch import load, load_file, save, save_file
        tensors = {'n': n, 'm': m, 'i': i, 'half': n.to(torch.bfloat16), 'one': n.max(),
            'row': (n + 1)[1]}
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, 'a.safetensors')
            save_file(tensors, path, metadata={'format': 'pt'})
            with safe_open(path, framework='pt', device=opaque('cpu'), backend='pread') as file:
                read = [{key: file.get_tensor(key) for key in file.keys()}, file.metadata(),
                    file.get_slice('n')[1:, :2]]
            read += [load_file(path, backend='pread'), load_file(path, device=opaque('cpu')),
                torch.load(str(path))]
            read += [list(path.read_bytes()), load(save(tensors, metadata={'a': 'b'}))]
        [sorted(item.items()) if isinstance(item, dict) else item for item in read]
        """),
    case("""
        import tempfile
        import safetensors
        import safetensors.torch
        def tied():
            model = nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 4))
            model[1].weight = model[0].weight
            return model
        other = tied()
        with tempfile.TemporaryDirectory() as folder:
            safetensors.torch.save_model(same_weights(tied()), folder + '/a', {'k': 'v'},
                force_contiguous=False)
            missing, extra = safetensors.torch.load_model(other, folder + '/a', device='cpu',
                backend='mmap')
            lacks, spare = safetensors.torch.load_model(nn.Linear(1, 1), folder + '/a',
                strict=False)
            with safetensors.safe_open(folder + '/a', 'pt') as file:
                names = file.keys(), sorted(file.metadata().items())
            keys = sorted(safetensors.torch.load_file(folder + '/a'))
        error = safetensors.SafetensorError.__name__
        other(x), sorted(missing), extra, sorted(lacks), sorted(spare), names, keys, error
        """),
    each("add subtract multiply true_divide divide", "'b n d, d -> n b d', x, v"),
    each("maximum minimum logaddexp", "'b n d, d -> n b d', x, v"),
    each("floor_divide add multiply", "'b n d, n d', n, i[0]"),
    each("less less_equal greater greater_equal", "'i, d -> i d', j, i[0, 0] - 1"),
    each("equal not_equal", "'i, d -> i d', j, k[0, 0]"),
    each("logical_and logical_or add multiply", "'b i, b d -> b i d', m[0], m[1]"),
    each("where", "'b n, b n d, -> b n d', m[..., 0], x, 0.0"),
    each("sum mean var std prod max min logsumexp", "'b [n] d', x, keepdims=True"),
    each("any all count_nonzero", "'b [n d]', m, keepdims=True"),
    each("softmax log_softmax flip argsort argmax argmin", "'b [n] d', x"),
    each("sort", "'b n [d]', n"),
    each("roll", "'b [n] d', x, shift=1"),
    each("id rearrange", "'b n (h d) -> (b h) n d', x"),
    each("dot", "'b i [d], b j [d] -> b i j', x, y"),
    each("get_at", "'b [n] d, b k d -> b k d', x, k"),
    each("set_at add_at subtract_at", "'[n] d, p, p d -> [n] d', a * 1, j, y[0, :2]"),
    einx("multiply('b n d, b n d, -> b n d', x, m, 0.5)", "multiply('b n d, ', d, 0.1)"),
    einx("where('d, , b n d', m[0, 0], -1, i)", "where('d, , ', m[0, 0], 1.0, 0.0)"),
    einx("mean('b ... -> b', x)", "softmax('b [n d]', x)", "argmax('b [n d] -> b [2]', x)"),
    einx("id('b n d, d -> b (n + 1) d', x, v)", "id('a (p + q) -> a p, a q', a, p=1)"),
    einx("id('a a -> a 2', s)", "divide('a, b -> a b', j, j + 1)", "dot('[a], [a] ->', j, j)"),
    einx(
        "get_at('[n] d, b i j -> b i j d', a, k)", "get_at('b [n d], i [2] -> b i', x, k[0, :, :2])"
    ),
    case("""
        import einx
        z = a * 1
        einx.add_at('[n] d, p, d -> [n] d', z, k.flatten(), v)
        z
        """),
    case("""
        from einx import add as plus
        arrays = plus('a, b -> a b', np.ones(2), np.ones(3))
        arrays, plus('d, d', v, lambda shape: torch.ones(shape))
        """),
    case(
        """
        import pathlib, tempfile
        from tensorboard.backend.event_processing.event_file_loader import RawEventFileLoader
        from tensorboard.compat.proto.event_pb2 import Event
        from torch.utils.tensorboard import SummaryWriter
        from matplotlib.figure import Figure
        plot = Figure((0.2, 0.1), facecolor='red')
        with tempfile.TemporaryDirectory() as folder:
            writer = SummaryWriter(folder, comment='c', purge_step=1, max_queue=2, flush_secs=1,
                filename_suffix='.x')
            writer.add_scalar('loss', o, 1, walltime=2.0)
            writer.add_scalar('rate', 0.1, torch.tensor(2), new_style=True, double_precision=True)
            writer.add_scalars('both/ways', {'train': v[:1], 'test': np.float32(2)}, 3, 2.0)
            writer.add_histogram('weights', i, 4)
            writer.add_histogram('coarse', i, 4, bins=7, walltime=2.0, max_bins=3)
            writer.add_image('grey', p[:1], 5, 2.0)
            writer.add_image('bytes', i[0].to(torch.uint8), dataformats='HW')
            writer.add_images('grid', p.reshape(12, 1, 1, 2), 6, 2.0)
            writer.add_images('colour', x.reshape(2, 2, 2, 3), dataformats='NHWC')
            writer.add_text('notes', '文字', 7, 2.0)
            writer.add_audio('sound', p.flatten(), 8, 8000, 2.0)
            writer.add_pr_curve('curve', k.flatten(), p.flatten(), 9, 5, np.ones(24) * 2, 2.0)
            writer.add_hparams({'rate': 0.1}, {'score': 1}, {'rate': [0.1, 1.0]}, 'run', 1)
            writer.add_hparams({'kind': 'a'}, {}, run_name='text')
            writer.add_hparams({'on': True}, {}, run_name='flag')
            writer.add_embedding(a, ['p', 'q', 'r'], p[0].reshape(3, 1, 2, 2), 2, 'a/b')
            writer.add_embedding(a, [[1, 2]] * 3, metadata_header=['k', 'l'])
            writer.add_figure('plot', plot, 3, close=False, walltime=2.0)
            writer.flush()
            writer.close()
            found = [writer.get_logdir() == writer.log_dir == folder,
                isinstance(writer, SummaryWriter)]
            for path in sorted(pathlib.Path(folder).rglob('*.*')):
                if 'tfevents' in path.name:
                    events = map(Event.FromString, RawEventFileLoader(str(path)).Load())
                    run = str(path.parent.relative_to(folder))
                    for e in events:
                        summary = e.summary.SerializeToString(deterministic=True).hex()
                        found.append((run, e.step, summary, e.session_log.status))
                elif path.suffix != '.pbtxt':
                    found.append((str(path.relative_to(folder)), path.read_bytes().hex()))
        sorted(found, key=str)
        """,
        respell=False,
    ),
    case(
        """
        import pathlib, tempfile
        from torch.utils.tensorboard import SummaryWriter
        with tempfile.TemporaryDirectory() as folder:
            writer = SummaryWriter(log_dir=folder)
            writer.add_video('clip', p.reshape(1, 2, 3, 2, 2), 1, fps=2)
            writer.add_graph(nn.Tanh(), n)
            writer.close()
            assert b'clip' in next(pathlib.Path(folder).iterdir()).read_bytes()
        n
        """,
        expect="review",
        respell=False,
    ),
]
