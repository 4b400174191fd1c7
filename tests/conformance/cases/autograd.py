"""Gradient modes, derivatives and checkpointing."""

from tests.conformance.tensor_pool import case

MODES = [
    "no_grad()",
    "enable_grad()",
    "set_grad_enabled(False)",
    "inference_mode()",
    "inference_mode(False)",
]
BARE = ["no_grad", "enable_grad", "inference_mode"]
RECURSIVE = """
    @torch.MODE
    def double(t, times):
        return double(t * 2, times - 1) if times else t
    double(x, 2), x * 2
"""
CHECKPOINT = """
    from torch.utils.checkpoint import checkpoint
    layer = same_weights(nn.Linear(4, 2))
    checkpoint(lambda t, factor: (layer(t).tanh() * factor, t * t), x, 2, OPTIONS)
"""
CHECKPOINT_OPTIONS = [
    "use_reentrant=True, preserve_rng_state=False",
    "use_reentrant=False, early_stop=False",
    "use_reentrant=False, determinism_check='none', debug=True",
]

CASES = [
    *(case(f"with torch.{mode}:\n    z = x * 2\nz, torch.is_grad_enabled()") for mode in MODES),
    *(case(RECURSIVE.replace("MODE", mode)) for mode in [*MODES, *BARE]),
    case("""
        @torch.no_grad()
        def steps(t):
            sent = yield t * 2
            yield sent * 3
        run = steps(x)
        next(run), x * 2, run.send(y)
        """),
    case("""
        with torch.no_grad():
            with torch.enable_grad():
                z = x * 2
        z
        """),
    case("""
        from torch.autograd import Variable
        Variable(x), Variable(n, requires_grad=True), isinstance(x, Variable)
        """),
    case("torch.autograd.Variable(x, False, True)"),
    case("torch.autograd.grad((x * y).sum(), x)"),
    case("torch.autograd.grad((x * y).sum(), x, only_inputs=False)"),
    case("torch.autograd.grad(x * x, [x, y], n, True, False, True, True)"),
    case(
        """
        (slope,) = torch.autograd.grad((x**3).sum(), x, create_graph=True)
        slope
        """,
        expect="review",
    ),
    case("torch.autograd.grad(x.sum(), (x, y), materialize_grads=True)"),
    case("torch.autograd.grad(v * 2, v, torch.eye(4), is_grads_batched=True)", expect="none"),
    case("""
        class Scale(torch.autograd.Function):
            @staticmethod
            def forward(ctx, t, factor, weight):
                ctx.save_for_backward(t, weight)
                ctx.factor = factor
                return t * factor * weight
            @staticmethod
            def backward(ctx, g):
                t, weight = ctx.saved_tensors
                first = g * weight * ctx.factor if ctx.needs_input_grad[0] else None
                return first, None, g * t * 7
        Scale.apply(x, 2, v), Scale.apply(n, 3, w), Scale.apply(x, 2, n), Scale.apply(n, 1, n)
        """),
    case("""
        class Reverse(torch.autograd.Function):
            @staticmethod
            def forward(ctx, t):
                return t
            @staticmethod
            def backward(ctx, g):
                return -g
        reverse = Reverse.apply
        reverse(x) + x * 3, issubclass(Reverse, torch.autograd.Function)
        """),
    case("""
        class Best(torch.autograd.Function):
            @staticmethod
            def forward(t, other):
                return t * 2, t.argmax(), t + 1, 'done'
            @staticmethod
            def setup_context(ctx, inputs, output):
                ctx.mark_non_differentiable(output[2])
            @staticmethod
            def backward(ctx, g, index, constant, word):
                return g * 5 + constant, None
        Best.apply(x, y)
        """),
    case(
        """
        class Cube(torch.autograd.Function):
            @staticmethod
            def forward(ctx, t):
                ctx.save_for_backward(t)
                return t * t * t
            @staticmethod
            def backward(ctx, g):
                (t,) = ctx.saved_tensors
                return g * 3 * t * t
        torch.autograd.grad(Cube.apply(v).sum(), v, create_graph=True)
        """,
        expect="review",
    ),
    *(case(CHECKPOINT.replace("OPTIONS", options)) for options in CHECKPOINT_OPTIONS),
    case("torch.enable_grad(lambda t: t * 2)(x), torch.no_grad(lambda t: t * 2)(x)"),
    case("torch.testing.assert_allclose(x, x + 1e-6)"),
    case("torch.testing.assert_allclose(x, y, 0, 4, False, 'far')"),
    case("""
        try:
            outcome = torch.testing.assert_allclose(d, d + 1e-4)
        except AssertionError:
            outcome = 'differs'
        outcome
        """),
]
