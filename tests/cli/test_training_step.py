"""Which backward calls can be rewritten for MindSpore. tests/programs runs those that can."""

import textwrap

import pytest

HEADER = "import torch\nfrom torch import nn\nfrom lib import embed\nnet = nn.Linear(2, 2)\n"
TARGET = ("--target", "mindspore")

LEFT = {
    "def f(loss):\n    loss.backward()": "`loss`",
    "net(x).sum().backward(torch.ones(()))": "`torch.ones(())`",
    "net(x).sum().backward(create_graph=True)": "`create_graph=True`",
    "for x in xs: loss = net(x).sum(); loss.backward()": "cannot move",
    "loss = net(x).sum()\nif big:\n    (loss ** 2).backward()": "`(loss ** 2)`",
    "a = net(x).sum()\nb = net(x).mean()\nif big:\n    (a * b).backward()": "`(a * b)`",
    "a = net(x)\nif big:\n    a.backward(retain_graph=True)\nif x:\n    a.backward()": "earlier",
    "y = net(x)\ny.sum().backward(retain_graph=True)\ny.mean().backward()": "earlier backward",
    "y = net(x)\ntext = '''a\nb'''\ny.sum().backward()": "`'''a`",
    "y = net(x)\nfor i in range(3):\n    (y * net(i)).sum().backward(retain_graph=True)": "`y`",
    "y = net(x)\nwith timer:\n    loss = net(y).sum()\n    loss.backward()": "`y`",
    """
    def f(x):
        y = net(x)
        if y is None:
            return
        y.sum().backward()
    """: "`return`",
    """
    for x in xs:
        y = net(x)
        if skip:
            continue
        y.sum().backward()
    """: "`continue`",
    """
    loss = 0
    for i, x in enumerate(xs):
        loss += net(x).sum()
        if i % 3 == 0:
            loss.backward()
            loss = 0
    """: "`loss`",
    """
    y = net(x)
    for x in xs:
        net(y).sum().backward()
        y = net(x)
    """: "`y`",
    """
    def update(y):
        net(y).sum().backward()
    for x in xs:
        update(net(x))
    """: "`y`",
    """
    class Pair:
        def run(self, x):
            self.fake = net(x)
        def learn(self):
            net(self.fake).sum().backward()
    """: "`self.fake`",
    """
    saved = []
    def act(state):
        saved.append(net(state).log())
    def finish():
        torch.cat([-each for each in saved]).sum().backward()
    """: "`saved`",
}
DOUBTED = {
    """
    class Solver:
        def encode(self, x):
            self.code = net(x)
        def cost(self):
            return self.code.sum()
        def learn(self):
            self.cost().backward()
    for x in xs:
        solver.encode(x)
        solver.learn()
    """: "`self.code`",
    "for x in xs:\n    net.refresh()\n    with timer:\n        net(x).sum().backward()": "refresh",
    "for x in xs:\n    y = embed(x)\n    with timer:\n        net(y).sum().backward()": "`y`",
    "for x in xs:\n    n = net.weight.norm()\n    if x:\n        (net(x) + n).backward()": "`n`",
    "def f(y):\n    (y * 2).sum().backward()": "`y`",
    "w = net.weight.t()\nfor x in xs:\n    net(x @ w).sum().backward()": "`w`",
    "y = net(x)\nfor i in range(1):\n    net(y).sum().backward()": "`y`",
    "y = net(x)\ndef f():\n    net(y).sum().backward()": "`y`",
    "for y in map(net, xs):\n    net(y).sum().backward()": "`y`",
    "def ys():\n    yield net(x)\nfor y in ys():\n    net(y).sum().backward()": "`y`",
}

# Each with the line that opens its forward function.
MOVED = {
    """
    def encode(tag, batch):
        batch["code"] = net(batch["x"])
        return tag
    for batch in batches:
        other = encode(batch, {})
        tag = encode(1, batch)
        net(batch["code"]).sum().backward()
    """: "tag = encode(1, batch)",
    "net.refresh()\nnet(x).sum().backward()": "net.refresh()",
    "def f(m):\n    for t in ts:\n        m(t)\n    m(x).sum().backward()": "for t in ts:",
    "net.mix = embed(x) * 2\nnet(x).sum().backward()": "net.mix = ",
    "def cost():\n    return net(y).sum()\ny = net(x)\ncost().backward()": "global y",
    """
    saved = []
    def act(x):
        saved.append(net(x))
    def cost():
        return saved.pop().sum()
    done = act(x)
    cost().backward()
    """: "done = act(x)",
    """
    class Solver:
        def keep(self, code):
            self.code = code
        def cost(self):
            return net(self.code).sum()
        def learn(self, x):
            self.keep(net(x))
            self.cost().backward()
    """: "self.keep(net(x))",
    "terms = []\ny = embed(x, terms)\nsum(terms).backward()": "y = embed(x, terms)",
    "net.train()\nlog(x)\nloss = net(x).sum()\nlog(loss)\nloss.backward()": "loss = ",
    "with torch.no_grad():\n    net(x)\nloss = net(x).sum()\nloss.backward()": "loss = ",
    """
    class Neuron(nn.Module):
        def forward(self, x):
            self.charge = self.charge + net(x)
            return self.charge
    cell = Neuron()
    spike = cell(x)
    cell(x).sum().backward()
    """: "spike = cell(x)",
    "y = net(x)\nembed(y)(x).backward()": "y = net(x)",
    "net.register_forward_hook(keep)\ny = net(x)\nkept[0].sum().backward()": "y = net(x)",
    "y = embed(x)\n(net(x).sum() + embed.penalty).backward()": "y = embed(x)",
    "def f(self, x):\n    w = self.w.float()\n    net(x * w).sum().backward()": "w = ",
    "y = net(x).detach()\nfor x in xs:\n    z = net(y)\n    z.sum().backward()": "z = net(y)",
}


def last_backward(project, code):
    project.write({"a.py": HEADER + textwrap.dedent(code).strip() + "\n"})
    return [each for each in project.findings(*TARGET) if each["api"] == "torch.Tensor.backward"][
        -1
    ]


@pytest.mark.parametrize("code", LEFT)
def test_a_step_that_would_lose_gradients_is_left_with_the_pattern(project, code):
    found = last_backward(project, code)
    assert found["fix"] == "none"
    assert LEFT[code] in found["message"] and "ms.value_and_grad(forward_fn" in found["message"]
    project.run("fix", *TARGET)
    assert ".backward(" in project.read("a.py")


@pytest.mark.parametrize("code", DOUBTED)
def test_a_value_that_may_bring_a_graph_is_named(project, code):
    found = last_backward(project, code)
    assert found["fix"] == "review" and DOUBTED[code] in found["message"]


@pytest.mark.parametrize("code", MOVED)
def test_all_that_may_bring_a_graph_moves(project, code):
    assert last_backward(project, code)["fix"] == "safe"
    project.run("fix", *TARGET)
    assert project.read("a.py").partition("def forward_fn():")[2].lstrip().startswith(MOVED[code])


@pytest.mark.parametrize(("unit", "ending"), [("    ", "\n"), ("\t", "\r\n"), ("  ", "\n")])
def test_the_moved_statements_keep_their_layout_and_comments(project, unit, ending):
    def laid_out(text):
        return textwrap.dedent(text).replace("    ", unit).replace("\n", ending)

    before = """\
        import torch
        def train(model, batches, grads):
            for x in batches:
                x = x.to(device)
                # forward
                y = model(  # first
                    torch.exp(x),
                )

                loss = y.sum()  # second
                print(y, grads)
                loss.backward()  # third
        """
    after = """\
        def train(model, batches, grads):
            for x in batches:
                x = x.to(device)
                # forward
                def forward_fn():
                    y = model(  # first
                        mint.exp(x),
                    )

                    loss = y.sum()  # second
                    return loss, y

                (loss, y), grads_2 = value_and_grad(forward_fn)
                print(y, grads)
                accumulate_grads(grads_2)  # third
        """
    ignored = '{"ignore": ["torch.Tensor.to", "torch.Tensor.sum"]}'
    project.write({"a.py": laid_out(before), "torchport.json": ignored})
    project.run("fix", *TARGET)
    assert project.read("a.py").endswith(laid_out(after))
    assert project.run("fix", "--diff", *TARGET).out == ""


def test_a_step_may_hold_an_import_and_a_definition(project):
    source = """
        import torch
        def case(net):
            ones = torch.ones(2, requires_grad=True)
            from torch.utils.checkpoint import checkpoint
            def block(t):
                return net(t) * net[0].bias
            dropped = checkpoint(block, ones, use_reentrant=False)
            dropped.sum().backward()
            return ones.grad
        """
    project.write({"a.py": textwrap.dedent(source)})
    project.run("fix", *TARGET)
    assert "value_and_grad(forward_fn)" in project.read("a.py")
