"""A tree that is put together from shapes is the one that tree-sitter gives the text itself."""

import random
import sysconfig
from pathlib import Path

import pytest

from tests.properties.generator import program
from tests.support.shapes import compare_shapes

SHAPED = [
    "x = 0x1F + 1_000 + 1e-5 + 2.5j + .5 + 1 .real",
    "match = type(print).case = _ = exec",
    "match x:\n    case [1, *_] | A(b=-2) if c: pass\n    case _:\n        f(); g();\n        y",
    "type Pair[T] = tuple[T, T]",
    "x = (  # one\n    'a#b'  # two\n    f'{y!r:>{w}}' rb'\\''\n)",
    'def f():\n    """{\n# no comment\n"""\n    g()  # last\n    # inside\n# outside',
    "if a: b()\nelif c:\n\td = lambda: e()\nelse:\n\n\tpass",
    "x = 1 + \\\n    f(*a.b(), ** c)",
    "@a.b(1)\n# between\nasync def 名字(é, /, *, k: Literal['v'] = 2):\n    await x\n    yield",
    "from . import (a as b,\n    c)",
    "try:\n    a\nexcept* E as e:\n    b\nfinally:\n    with (c as d, e): f",
]
# Their shapes would hide what matters of them.
AS_WRITTEN = ["def f(x: 'torch.Tensor'): pass", "x: list['a.B'] = []"]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("text", SHAPED + AS_WRITTEN)
def test_unusual_statements(project, text, ending):
    project.write({"a.py": text.replace("\n", ending)})
    counts, report = compare_shapes(project.binary, [project.root / "a.py"])
    assert counts == ((1, 0, 0) if text in SHAPED else (0, 0, 1)), report


def test_random_programs_and_real_code(project):
    chance = random.Random(0)
    project.write({f"{number}.py": program(chance, 5) for number in range(20)})
    real = sorted(Path(sysconfig.get_path("stdlib"), "asyncio").glob("*.py"))
    paths = [*project.root.iterdir(), *real]
    (same, different, not_shaped), report = compare_shapes(project.binary, paths)
    assert not different and same > 20 * not_shaped and same > 500, report
