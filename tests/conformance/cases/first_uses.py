"""The plainest use of what has a native style, and members that are read on a known object."""

from tests.conformance.case import floats, using

case = using(x=floats(6, 3, grad=False))

DATA = "from torch.utils import data\n"

CASES = [
    *(
        case(f"""
            w = nn.Parameter(x.clone())
            opt = torch.optim.{name}([w], lr=0.1)
            w.sin().sum().backward()
            opt.step()
            w.detach()
        """)
        for name in ("SGD", "Adam", "AdamW")
    ),
    *(
        case(DATA + code)
        for code in (
            "class Two(data.Dataset):\n    def __len__(self): return 2\nlen(Two())",
            "class Two(data.IterableDataset):\n    def __iter__(self): return iter([1, 2])\n"
            "[item for item in Two()]",
            "data.Dataset() is None",
            "data.TensorDataset(x)[1]",
            "data.ConcatDataset([[1, 2], [3]])[2]",
            "data.Subset([1, 2, 3], [2])[0]",
            "[len(part) for part in data.random_split([1, 2, 3], [2, 1])]",
            "sorted(data.RandomSampler([1, 2, 3]))",
            "len(data.DataLoader([1, 2, 3], batch_size=2))",
            "loader = data.DataLoader([1, 2], collate_fn=sum)\nloader.collate_fn is sum",
        )
    ),
    case("""
        from torch.optim import swa_utils
        mean = swa_utils.AveragedModel(nn.Tanh())
        inner = mean.module
        inner(x)
    """),
    case("""
        import torch.multiprocessing as mp
        raised = mp.ProcessRaisedException('a', 1, 2)
        exited = mp.ProcessExitedException('b', 3, 4, 5)
        raised.error_index, exited.error_index, exited.exit_code
    """),
]
