"""Datasets, samplers, collation and loaders."""

from textwrap import dedent

from tests.conformance.case import floats, ints, using

_case = using(x=floats(7, 3, grad=False), y=ints(7))

STREAM = """
class Count(data.IterableDataset):
    def __init__(self, end):
        super().__init__()
        self.end = end
    def __iter__(self):
        info = data.get_worker_info()
        return iter(range(self.end) if info is None else range(info.id, self.end, info.num_workers))
"""
RAISED = """
def raised(action):
    try:
        action()
    except Exception as error:
        return type(error).__name__
"""


def case(*parts, **options):
    return _case("\n".join(["from torch.utils import data", *map(dedent, parts)]), **options)


def forking(*parts):
    """Only a fork can hand the classes of a case to a worker."""
    return case("two = dict(num_workers=2, multiprocessing_context='fork')", *parts, respell=False)


DATASETS = [
    case("""
        from torch.utils.data import DataLoader, Dataset
        class Squares(Dataset[tuple]):
            def __len__(self):
                return 5
            def __getitem__(self, index):
                return np.full(2, index, 'float32'), index * index, f'n{index}'
        both = Squares() + Squares()
        list(DataLoader(both, 4)), isinstance(both, Dataset), hasattr(data.Dataset(), '__len__')
        """),
    case("""
        d = data.TensorDataset(x, y)
        len(d), d[2], d[-1], d[1:3], d[[0, 4]], d[np.int64(3)], d[y[0] * 0], d.tensors, list(d)
        """),
    case("d = data.TensorDataset(x.t()[1:]); d[torch.tensor([1, 0])], list(data.DataLoader(d, 2))"),
    case("""
        d = data.ConcatDataset([[1, 2], [], [3, 4, 5]])
        list(d), d[-1], d.datasets, d.cumulative_sizes, d.cummulative_sizes
        """),
    case("data.ConcatDataset.cumsum([[1], [2, 3]])"),
    case("""
        pair, named = data.StackDataset(x, y), data.StackDataset(a=x, b=y)
        len(pair), pair[1], named[2], pair.datasets, list(data.DataLoader(named, 4))
        """),
    case("""
        d = data.Subset(data.TensorDataset(x, y), [5, 0, 3])
        len(d), d[0], d[[1, 2]], d.indices, len(d.dataset), list(data.DataLoader(d, 2))
        """),
    case("list(data.DataLoader(data.Subset(list('abcd'), torch.tensor([3, 1])), 2))"),
    case("""
        class Bulk(data.Dataset):
            def __getitems__(self, indices):
                return [sum(indices)] * len(indices)
        list(data.DataLoader(data.Subset(Bulk(), range(2, 7)), 2))
        """),
    case(
        STREAM,
        """
        d = data.ChainDataset([Count(2), Count(3)])
        list(d), len(d.datasets), list(Count(1) + Count(2)), isinstance(d, data.IterableDataset)
        """,
    ),
    case(STREAM, "list(data.DataLoader(Count(5), 2)), list(data.DataLoader(Count(5), None))"),
    case(
        STREAM,
        """
        class Known(Count):
            def __len__(self):
                return self.end
        loader = data.DataLoader(Known(5), 2, drop_last=True)
        len(loader), list(loader), len(data.DataLoader(Known(2) + Known(3), 2))
        """,
    ),
    case("""
        parts = data.random_split(range(11), [0.3, 0.3, 0.4]) + data.random_split(range(5), [4, 1])
        [len(part) for part in parts], sorted(i for part in parts for i in part)
        """),
]

SAMPLERS = [
    case("s = data.SequentialSampler(range(3)); list(s), len(s), len(s.data_source)"),
    case("""
        s = data.RandomSampler(range(4), num_samples=8)
        sorted(s), len(s), s.num_samples, s.replacement, s.generator, len(s.data_source)
        """),
    case("torch.tensor(list(data.RandomSampler(range(9), True, 3000)))", compare="distribution"),
    case("s = data.SubsetRandomSampler([7, 2, 5]); sorted(s), len(s), s.indices, s.generator"),
    case("""
        s = data.WeightedRandomSampler([0, 2, 0.5, 0], 2, replacement=False)
        sorted(s), len(s), s.weights, s.num_samples, s.replacement, s.generator
        """),
    case(
        "torch.tensor(list(data.WeightedRandomSampler(torch.arange(6.0), 3000)))",
        compare="distribution",
    ),
    case(
        "torch.tensor([list(data.WeightedRandomSampler([1, 9, 3], 2, False)) for _ in range(900)])",
        compare="distribution",
    ),
    case("""
        s, t = data.BatchSampler(range(7), 3, False), data.BatchSampler([4, 1, 2], 2, True)
        list(s), len(s), list(t), len(t), t.sampler, t.batch_size, t.drop_last
        """),
    case("""
        from torch.utils.data.sampler import Sampler
        class Backwards(Sampler[int]):
            def __init__(self, data_source):
                self.data_source = data_source
                super().__init__()
            def __iter__(self):
                return reversed(range(len(self.data_source)))
        list(data.DataLoader(x, 3, sampler=Backwards(x))), isinstance(Backwards(x), Sampler)
        """),
    case("""
        s = data.distributed.DistributedSampler(range(11), 3, 2, seed=5)
        first = list(s)
        s.set_epoch(4)
        counts = s.epoch, s.num_replicas, s.num_samples, s.rank, s.seed, s.total_size
        first, list(s), len(s), counts, len(s.dataset), s.shuffle, s.drop_last
        """),
    case("list(data.DistributedSampler(range(11), 3, 1, False, drop_last=True))"),
    case("list(data.DistributedSampler(range(2), 5, 4))"),
    case("""
        def order(seed):
            torch.manual_seed(seed)
            loader = data.DataLoader(range(30), 30, True)
            return [next(iter(loader)).tolist() for _ in range(2)]
        a, b, c = order(1), order(1), order(2)
        a == b, a == c, a[0] == a[1], sorted(a[0])
        """),
]

# With a generator of their own, these give torch's very order.
SEEDED = [
    case(f"g = torch.Generator().manual_seed({seed}); {code}")
    for seed, code in enumerate(
        [
            "[p.indices for p in data.random_split(range(20), [0.75, 0.25], generator=g)]",
            "s = data.RandomSampler(range(9), False, 20, g); list(s), list(s)",
            "s = data.RandomSampler(range(9), True, 40, g); list(s), list(s)",
            "s = data.SubsetRandomSampler(range(5, 15), g); list(s), list(s)",
            "s = data.WeightedRandomSampler([1, 0, 3, 0.5], 20, generator=g); list(s), list(s)",
            "d = data.DataLoader(range(9), 4, shuffle=True, generator=g); list(d), list(d)",
        ]
    )
]

COLLATION = [
    case("data.default_collate([(1, 0.5, True, 'a', b'b', [1]), (2, 2, False, 'c', b'd', [3])])"),
    case("data.default_collate([1, 2.5]), data.default_collate([x[0], y[:3]])"),
    case("""
        kinds = 'bool uint8 int8 int16 int32 int64 float16 float32 float64 complex64'.split()
        arrays = [np.arange(6).reshape(2, 3).T.astype(kind) for kind in kinds]
        data.default_collate([arrays, arrays]), [data.default_collate(list(a[1])) for a in arrays]
        """),
    case("""
        import collections
        Pair = collections.namedtuple('Pair', 'a b')
        sample = collections.OrderedDict(p=Pair(x[0], 'n'), q={'r': (np.array(2.0), y[0])})
        batch = data.dataloader.default_collate([sample, sample])
        type(batch).__name__, batch['p'].a, batch['p'].b, batch['q']
        """),
    case("""
        from torch.utils.data._utils.collate import default_collate
        default_collate([x, x])
        """),
    case("data.default_convert({'a': (np.ones(2), 1, 'b', None), 'c': [np.float32(2), x]})"),
    case(
        RAISED,
        """
        batches = [None], [[1], [1, 2]], [x, x[1:]], [np.array(['a'])], [np.ones(1), np.ones(2)]
        [raised(lambda: data.default_collate(batch)) for batch in batches]
        """,
    ),
]

LOADERS = [
    case("loader = data.DataLoader(data.TensorDataset(x, y), 3); len(loader), list(loader)"),
    case("""
        loader = torch.utils.data.DataLoader(x, 2, False, [6, 1, 3], None, 0, list, True, True)
        len(loader), len(iter(loader)), list(loader)
        """),
    case(
        "loader = data.DataLoader(x, batch_sampler=[[1], [0, 5]]); list(loader), loader.batch_size"
    ),
    case("list(data.DataLoader([(np.ones(2), 1, 'a')], batch_size=None))"),
    case("""
        def collate(batch):
            return np.array(batch), 'text', None
        [(type(a).__name__, b, c) for a, b, c in data.DataLoader([1, 2, 3], 2, collate_fn=collate)]
        """),
    case("""
        d = data.DataLoader(x, 2, pin_memory_device='', in_order=False)
        (
            d.dataset, d.batch_size, list(d.sampler), list(d.batch_sampler), d.num_workers,
            d.collate_fn([1]), d.pin_memory, d.drop_last, d.timeout, d.worker_init_fn, d.generator,
            d.multiprocessing_context, d.prefetch_factor, d.persistent_workers, d.in_order,
            d.pin_memory_device, isinstance(d, data.DataLoader),
        )
        """),
    case("d = data.DataLoader(x); d.check_worker_number_rationality(); len(d)"),
    case("""
        class Doubled(data.DataLoader):
            def __init__(self, *args, **kwargs):
                super().__init__(*args, **kwargs)
                self.collate_fn = sum
            def __iter__(self):
                return (2 * batch for batch in super().__iter__())
        list(Doubled(range(5), batch_size=2))
        """),
    case(
        RAISED,
        """
        wrong = [
            dict(shuffle=True, sampler=[0]), dict(batch_sampler=[[0]], batch_size=2),
            dict(batch_size=0), dict(num_workers=-1), dict(prefetch_factor=2), dict(timeout=-1),
            dict(persistent_workers=True), dict(batch_size=None, drop_last=True),
        ]
        [raised(lambda: data.DataLoader(x, **options)) for options in wrong]
        """,
    ),
]

WORKERS = [
    forking("""
        loader = data.DataLoader(data.TensorDataset(x, y), 2, **two, prefetch_factor=1)
        list(loader), next(iter(loader))
        """),
    forking(
        STREAM,
        """
        loader = data.DataLoader(Count(11), 2, num_workers=3, multiprocessing_context='fork')
        list(loader), list(data.DataLoader(Count(7), 2, **two, drop_last=True))
        """,
    ),
    forking("""
        import os, random
        class Who(data.Dataset):
            calls = 0
            def __len__(self):
                return 5
            def __getitem__(self, index):
                info = data.get_worker_info()
                seeds = info.seed, torch.initial_seed(), random.random()
                return info.id, info.num_workers, self.calls, seeds, os.getpid() != parent
        def init(number):
            data.get_worker_info().dataset.calls += 10 + number
        parent, g = os.getpid(), torch.Generator().manual_seed(3)
        loader = data.DataLoader(Who(), 2, True, **two, worker_init_fn=init, generator=g)
        list(loader), list(loader)
        """),
    forking("""
        class Counting(data.Dataset):
            seen = 0
            def __len__(self):
                return 4
            def __getitem__(self, index):
                self.seen += 1
                return index, self.seen
        loader = data.DataLoader(Counting(), **two, persistent_workers=True, timeout=100)
        list(loader), list(loader), next(iter(loader)), [index for index, _ in loader]
        """),
    forking("""
        class Noise(data.Dataset):
            def __getitem__(self, index):
                return torch.rand(()).item(), np.random.rand()
        loader = data.DataLoader(Noise(), None, sampler=[0, 0], **two)
        len({value for _ in range(2) for pair in loader for value in pair})
        """),
    forking("""
        batches = iter(data.DataLoader({0: 5, 2: 7}, sampler=range(3), **two))
        first = next(batches)
        try:
            next(batches)
        except KeyError as error:
            is_named = 'Caught KeyError in DataLoader worker process 1' in str(error)
        first, is_named, list(batches)
        """),
]

NAMESAKES = [
    _case(
        "[first(), isinstance(Dataset(), torch.utils.data.Dataset)]",
        top="""
        from torch.utils.data import Dataset


        class Dataset(Dataset):
            def __init__(self):
                super(Dataset, self).__init__()

            def __getitem__(self, index):
                return torch.full((2,), index)


        def first():
            return Dataset()[3]
        """,
    )
]

CASES = DATASETS + SAMPLERS + SEEDED + COLLATION + LOADERS + WORKERS + NAMESAKES
