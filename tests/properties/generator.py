"""Random torch programs, laid out in awkward ways. They parse, and are not meant to run."""

import re

IMPORTS = "import torch\nimport torch.nn.functional as F\nfrom torch import nn\n"
KEPT = "keep"  # is in each line and comment that no port has a reason to touch

LEAVES = [
    "x",
    "y",
    "名",
    "self.w",
    "torch.ones(2, 2)",
    "torch.arange(3)",
    "torch.zeros(1, dtype=torch.long)",
]
# `$` is an expression, `@` an expression that may be anything, and `~` where a line may break.
EXPRESSIONS = [
    "torch.abs(~@~)",
    "torch.cat([~@,~@],~dim=0~)",
    "torch.max(@,~1)[0]",
    "torch.sum(input=@,~dim=1,~keepdim=True,~)",
    "torch.add(@,~@,~alpha=2)",
    "torch.clamp(@,~*rest,~**options)",
    "torch.no_such_function(@)",
    "F.relu(~@)",
    "F.softmax(@,~dim=-1)",
    "F.pad(@,~(1, 1))",
    "nn.Linear(3,~2)(@)",
    "nn.Dropout(p=0.5)(@)",
    "$.split(~2)[0]",
    "$.max(1).values",
    "$.view(-1,~$.size(0))",
    "$.numel()",
    "$.float()",
    "$.to(~'cpu')",
    "($~.detach()~.sort(0))",
    "($ /~$)",
    "($ + 0.5)",
    "$[~$]",
    "other(@,~'torch.abs(x)')",
]
LOOSE = ["$ if $ else $", "-$", "$ ** 2", "not $", "$ or $", "lambda: $", "[$ for x in $]"]
# `|` is a block.
STATEMENTS = [
    "x = @",
    "y = @; 名 = @",
    "y: torch.Tensor = @",
    "x += @",
    "x[0] = \\\n @",
    "assert @, @",
    "print(f'{torch.abs(x).numel():>4}', @)",
    "x.requires_grad = True",
    "torch.backends.cudnn.benchmark = True",
    "torch.manual_seed(0)",
    "$.backward()",
    "if @:|",
    "if x: y = @",
    "for y in $:|",
    "with torch.no_grad():|",
    "try:|\nexcept torch.cuda.OutOfMemoryError:|",
    "def f(x: torch.Tensor, y=torch.float32):|",
    "class Net(nn.Module):|",
]


class _Writer:
    def __init__(self, chance):
        self.chance = chance
        self.count = 0
        self.indent = chance.choice(["    ", "  ", "\t"])

    def kept(self):
        self.count += 1
        return f"{KEPT}{self.count} é🙂\t'\" torch.abs(x) \\ "

    def fill(self, template, depth):
        def part(match):
            if match[0] == "~":
                return self.chance.choice(["", "", "", " ", "\n  ", f"  # {self.kept()}\n"])
            if not depth:
                return self.chance.choice(LEAVES)
            is_loose = match[0] == "@" and self.chance.random() < 0.2
            return self.fill(self.chance.choice(LOOSE if is_loose else EXPRESSIONS), depth - 1)

        return re.sub("[$@~]", part, template)

    def block(self, size, level):
        margin = self.indent * level
        lines = []
        for _ in range(size):
            template = self.chance.choice(
                [each for each in STATEMENTS if level < 2 or "|" not in each]
            )
            parts = self.fill(template.replace("|\n", f"|\n{margin}"), self.chance.randint(1, 3))
            lines.append(margin + re.sub(r"\|", lambda _: "\n" + self.block(2, level + 1), parts))
            between = ["", "\f", f"{margin}# {self.kept()}", f"{margin}s  =  {self.kept()!r} ;"]
            lines += self.chance.sample(between, self.chance.randint(0, 1))
        return "\n".join(lines)


def program(chance, size):
    text = IMPORTS + _Writer(chance).block(size, 0) + chance.choice(["\n", ""])
    return text.replace("\n", chance.choice(["\n", "\n", "\r\n"]))
