"""The transforms, constraints, divergences and utilities of torch.distributions."""

from tests.conformance.cases.distributions import raising
from tests.conformance.distribution_pool import case, listed

PAIR = "[D.ExpTransform(), D.AffineTransform(1, -2)]"
FULL = "jacobian sign event_dim"
# A call, a value in its domain, and the members that only some transforms define.
TRANSFORMS = [
    *((f"{name}Transform(", "x", FULL) for name in ("Exp", "Tanh", "Sigmoid", "Softplus")),
    ("AbsTransform(", "x", ""),
    ("PowerTransform(y, ", "a", FULL),
    ("AffineTransform(y, -b, 1, ", "x", FULL),
    ("ReshapeTransform((2, 3), (6,), ", "x", "jacobian"),
    ("SoftmaxTransform(", "x", ""),
    ("StickBreakingTransform(", "x", "jacobian"),
    ("CorrCholeskyTransform(", "x", "jacobian"),
    ("LowerCholeskyTransform(", "cov / 4", ""),
    ("PositiveDefiniteTransform(", "cov / 9", ""),
    ("CumulativeDistributionTransform(D.Normal(y, b), ", "x", FULL),
    (f"ComposeTransform({PAIR}, ", "x", FULL),
    ("ComposeTransform([D.AffineTransform(1, b), D.StickBreakingTransform()], ", "p", "jacobian"),
    ("IndependentTransform(D.ExpTransform(), 1, ", "x", FULL),
    (f"StackTransform({PAIR}, 0, ", "x", "jacobian"),
    (f"CatTransform({PAIR}, -1, [2, 1], ", "x", "jacobian event_dim length"),
]
USES = {"jacobian": "t.log_abs_det_jacobian(v, w), t.inv.log_abs_det_jacobian(w, v)"}
TRANSFORM = """
t = D.CALLcache_size=0)
v = VALUE
w = t(v)
cached = t.with_cache()
(w, t.inv(w), t.domain.check(v), t.codomain.check(w), t.domain.event_dim, t.codomain.event_dim,
 t.bijective, tuple(t.forward_shape(v.shape)), tuple(t.inverse_shape(w.shape)), t.inv.inv == t,
 cached.inv(cached(v)), t.with_cache(0) is t, USES)
"""

# Each constraint, with values on both sides of it.
NUMBERS, VECTORS = "torch.cat([edges - 2, chances])", "torch.cat([hot, shares, counts])"
MATRICES = "torch.stack([cov[0], -cov[1], tril, -tril, corr, tril * 0])"
CONSTRAINTS = {
    NUMBERS: """
        real boolean positive nonnegative positive_integer nonnegative_integer unit_interval
        greater_than(1) greater_than_eq(1) less_than(1) interval(0,2) half_open_interval(0,2)
        integer_interval(0,2) cat([C.positive,C.boolean],0,[7,5])
    """,
    VECTORS: """
        real_vector simplex one_hot multinomial(1) independent(C.positive,1)
        stack([C.positive,C.real,C.boolean],-1)
        MixtureSameFamilyConstraint(C.interval(0,torch.tensor([1.,2.])))
    """,
    MATRICES: "square symmetric lower_triangular lower_cholesky corr_cholesky",
    "torch.stack([cov[0], -cov[1]])": "positive_definite positive_semidefinite",
}
REACHABLE = """
    real positive unit_interval real_vector simplex corr_cholesky greater_than(1) less_than(q)
    interval(-1,b) half_open_interval(0,2) stack([C.real,C.positive]) cat([C.real,C.positive])
"""

# Two members of each family.
FAMILIES = {
    "Beta": ("a, b", "b, a"),
    "ContinuousBernoulli": ("p", "q"),
    "Exponential": ("a", "b"),
    "Gamma": ("a, b", "b, a"),
    "Gumbel": ("x, q", "y, a"),
    "Laplace": ("x, b", "y, a"),
    "Normal": ("x, q", "y, a"),
    "Pareto": ("p, b + 2", "q / 9, a"),
    "Uniform": ("q / 4, p / 2 + 0.4", "-q, a"),
}
# The pairs of those that torch has no formula for.
UNKNOWN = """
    Beta-Gumbel Beta-Laplace ContinuousBernoulli-Beta ContinuousBernoulli-Gamma
    ContinuousBernoulli-Gumbel ContinuousBernoulli-Laplace Exponential-Laplace Gamma-Laplace
    Gumbel-Laplace Laplace-Gumbel Pareto-Gumbel Pareto-Laplace Uniform-Laplace
""".split()
NORMALS = ["MultivariateNormal(x, cov)", "LowRankMultivariateNormal(y, factor, b)"]
PAIRS = [
    *((f"{name}(p)", f"{name}(logits=x)") for name in ("Bernoulli", "Geometric")),
    *((f"{name}(p)", f"{name}(logits=y)") for name in ("Categorical", "OneHotCategorical")),
    *((f"{name}(a)", f"{name}(b)") for name in ("Poisson", "Dirichlet", "HalfNormal", "Chi2")),
    *((f"{name}(x, b)", f"{name}(y, a)") for name in ("Cauchy", "LogNormal")),
    *((one, "MultivariateNormal(-y, scale_tril=tril)") for one in NORMALS),
    *((one, "LowRankMultivariateNormal(-x, factor * 2, a)") for one in NORMALS),
    ("Binomial(4, p)", "Binomial(4, q)"),
    ("Bernoulli(p)", "Poisson(b)"),
    ("Independent(D.Normal(x, b), 1)", "Independent(D.Normal(y, a), 1)"),
    ("LogisticNormal(x, b)", "LogisticNormal(y, a)"),
    ("Bernoulli(chances)", "Bernoulli(chances.roll(1))"),
    ("Categorical(counts)", "Categorical(counts[:, 0])"),
    ("Poisson(edges)", "Bernoulli(0.5)"),
    ("Uniform(0, edges)", "Uniform(0, 2)"),
    ("Uniform(chances / 4, 0.5)", "ContinuousBernoulli(0.3)"),
]


def transform(call, value, names):
    uses = ", ".join(USES.get(name, f"t.{name}") for name in names.split())
    uses += ", len(t.transforms)" * call.startswith(("Cat", "Stack"))
    return case(TRANSFORM.replace("CALL", call).replace("VALUE", value).replace("USES", uses))


def checks(value, names):
    lines = [f"c{i} = C.{name}" for i, name in enumerate(names.split())]
    results = (f"c{i}.check(v), c{i}.event_dim, c{i}.is_discrete" for i in range(len(lines)))
    return case("\n".join([f"v = {value}", *lines, ", ".join(results)]))


def divergences(name):
    others = [other for other in FAMILIES if f"{name}-{other}" not in UNKNOWN]
    calls = (f"D.kl_divergence(d, D.{other}({FAMILIES[other][1]}))" for other in others)
    return case(
        f"d = D.{name}({FAMILIES[name][0]})\n"
        f"[k if k.isfinite().all() else k.detach() for k in ({', '.join(calls)})]",
        respell=False,
    )


def constant(name):
    """A constraint is known by what it accepts."""
    if name.endswith(("support", "domain")) and "has_" not in name:
        return f"{{0}} = D.{name}; seen.append(({{0}}.check(v), {{0}}.event_dim))"
    return (
        f"{{0}} = D.{name}; seen.append({'sorted({0})' if name.endswith('constraints') else '{0}'})"
    )


CONSTANTS = [n for n in listed("constant") if not n.startswith("constraints.") or n.count(".") > 1]
CASES = [
    *(transform(*row) for row in TRANSFORMS),
    case("t = D.CorrCholeskyTransform(); t.log_abs_det_jacobian(x, t(x), intermediates=[])"),
    case(
        "D.identity_transform(x), D.ExpTransform() == D.ExpTransform(), D.AffineTransform(0, 2)(y)"
    ),
    case("D.SigmoidTransform()(x * 99).log(), D.SoftplusTransform()(x * 30)"),
    raising(
        "NotImplementedError",
        "t.log_abs_det_jacobian(x, x)",
        "t.sign",
        "c.check(x)",
        "D.biject_to(C.boolean)",
        "D.kl_divergence(D.Cauchy(x, b), D.Normal(x, b))",
        setup="t = D.Transform(cache_size=1); c = C.Constraint()",
    ),
    case("""
        class Cube(D.Transform):
            domain = codomain = C.real
            bijective = True
            sign = 1

            def _call(self, v):
                return v**3

            def _inverse(self, v):
                return v.sign() * v.abs() ** (1 / 3)

            def log_abs_det_jacobian(self, v, w):
                return (3 * v * v).log()

        d = D.TransformedDistribution(D.Normal(x, b), Cube().with_cache())
        d.log_prob(real), d.cdf(real)
    """),
    *(checks(value, names) for value, names in CONSTRAINTS.items()),
    case("""
        class Box(D.Distribution):
            arg_constraints = {'width': C.dependent(event_dim=0)}

            def __init__(self, width):
                self.width = width
                super().__init__(width.shape)

            @C.dependent_property(is_discrete=False, event_dim=0)
            def support(self):
                return C.interval(0, self.width)

        d = Box(a)
        bare = C.dependent_property(len, is_discrete=True, event_dim=1)
        facts = C.is_dependent(bare), C.is_dependent(C.real), bare.event_dim, bare.is_discrete
        d.support.check(x), facts, sorted(d.arg_constraints)
    """),
    raising("ValueError", "c.check(x)", setup="c = C.dependent_property(len)"),
    *(
        case(", ".join(f"D.{registry}(C.{name})(x)" for name in REACHABLE.split()), respell=False)
        for registry in ("biject_to", "transform_to")
    ),
    case("D.biject_to(constraint=C.positive)(x), D.transform_to(constraint=C.simplex)(x)"),
    case("D.identity_transform(x=x)"),
    case("""
        class Even(C.Constraint):
            def check(self, value):
                return value % 2 == 0

        class Dice(D.Distribution):
            arg_constraints = {'sides': Even(), 'other': C.dependent}

            def __init__(self, sides):
                self.sides = self.other = sides
                super().__init__(sides.shape)

        Dice(classes * 2).batch_shape
    """),
    case("D.transform_to(C.lower_cholesky)(cov), D.transform_to(C.positive_definite)(cov / 9)"),
    case("""
        registry = D.constraint_registry.ConstraintRegistry()
        registry.register(C.real, lambda c: D.TanhTransform())

        @registry.register(C.interval)
        def scaled(c):
            return D.AffineTransform(0, c.upper_bound)

        registry(C.real)(x), registry(C.interval(0, 3))(x)
    """),
    *(divergences(name) for name in FAMILIES),
    *(case(f"D.kl_divergence(D.{one}, D.{other})", respell=False) for one, other in PAIRS),
    case("""
        class Point(D.Normal):
            pass

        @D.register_kl(Point, D.Normal)
        def surprise(one, other):
            return -other.log_prob(one.loc)

        prior = D.Normal(y, a)
        D.kl_divergence(Point(x, b), prior), D.kl.kl_divergence(prior, Point(x, b))
    """),
    case(
        "\n".join(
            [
                "v = corr.detach(); seen = []",
                *(constant(n).format(f"c{i}") for i, n in enumerate(CONSTANTS)),
                "seen",
            ]
        ),
        respell=False,
    ),
    case("D.utils.broadcast_all(double, 2, y), D.utils.clamp_probs(chances)"),
    case("D.utils.logits_to_probs(x), D.utils.logits_to_probs(x, True)"),
    case("D.utils.probs_to_logits(p), D.utils.probs_to_logits(chances, True)"),
    case("[D.utils.tril_matrix_to_vec(cov, k) for k in (-1, 0, 1)]"),
    case("[D.utils.vec_to_tril_matrix(x, k) for k in (-2, -1, 0)]"),
    case("""
        class Square:
            @D.utils.lazy_property
            def value(self):
                return x * x

        Square.other = D.utils.lazy_property(wrapped=lambda self: -x)
        holder = Square()
        holder.other, holder.value, holder.value is holder.value
    """),
]
