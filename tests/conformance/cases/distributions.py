"""The classes of torch.distributions: densities, moments and draws."""

from tests.conformance.distribution_pool import case, listed

MOMENTS = "mean variance stddev mode"
SMOOTH = f"{MOMENTS} entropy cdf icdf rsample"
ODDS = "probs logits param_shape"
FINITE = f"{MOMENTS} entropy {ODDS} enumerate_support"
MATRICES = f"{MOMENTS} entropy rsample covariance_matrix precision_matrix scale_tril"
RELAXED = "temperature probs logits base_dist rsample"

# A call, a value in its support, and the members that torch defines for it.
TABLE = [
    ("Normal(x, b", "real", f"{SMOOTH} perplexity"),
    ("Normal(0.3, double", "real", SMOOTH),
    ("Laplace(x, b", "real", SMOOTH),
    ("Cauchy(x, b", "real", SMOOTH),
    ("Gumbel(x, b", "real", SMOOTH),
    ("StudentT(a + 2, y, b", "real", f"{MOMENTS} entropy rsample"),
    ("GeneralizedPareto(-a, b, p / 2", "positive", f"{SMOOTH} log_cdf log_survival_function"),
    ("Uniform(-a, b", "unit", "mean variance stddev entropy cdf icdf rsample arg_constraints"),
    ("VonMises(x, b", "real", MOMENTS),
    ("ContinuousBernoulli(p", "unit", f"mean variance stddev entropy cdf icdf rsample {ODDS}"),
    ("ContinuousBernoulli(logits=x, lims=(0.49, 0.51)", "unit", "mean entropy cdf icdf"),
    ("Exponential(a", "positive", SMOOTH),
    ("Gamma(a, b", "positive", f"{MOMENTS} entropy rsample"),
    ("Gamma(0.3, b", "positive", "cdf"),
    ("Chi2(a", "positive", f"{MOMENTS} entropy df"),
    ("FisherSnedecor(a + 1, b + 4", "positive", f"{MOMENTS} rsample"),
    ("Beta(a, b", "unit", f"{MOMENTS} entropy rsample concentration0 concentration1"),
    ("Dirichlet(a", "shares", f"{MOMENTS} entropy rsample"),
    ("LogNormal(x, q", "positive", f"{SMOOTH} loc scale base_dist"),
    ("LogisticNormal(x[:, :2], q[:2]", "shares", "loc scale base_dist rsample"),
    ("HalfNormal(a", "positive", f"{SMOOTH} scale base_dist"),
    ("HalfCauchy(a", "positive", f"{SMOOTH} scale base_dist"),
    ("InverseGamma(a + 1, b", "positive", f"{MOMENTS} entropy concentration rate base_dist"),
    ("Pareto(p, b + 1", "positive + 1", SMOOTH),
    ("Weibull(a, b", "positive", SMOOTH),
    ("Kumaraswamy(a, b", "unit", "mean variance entropy cdf icdf rsample"),
    ("Bernoulli(p", "bits", FINITE),
    ("Bernoulli(logits=x * 30", "bits", "mean entropy"),
    ("Geometric(p", "counts", f"{MOMENTS} entropy probs logits"),
    ("Geometric(logits=x", "counts", "mean entropy"),
    ("Binomial(4, p", "counts", FINITE),
    ("Binomial(torch.tensor([3, 5, 40]), logits=x", "counts", "mean"),
    ("NegativeBinomial(b, p", "counts", f"{MOMENTS} {ODDS}"),
    ("NegativeBinomial(2, logits=x", "counts", "mean"),
    ("Poisson(a", "counts.long()", MOMENTS),
    ("Categorical(p", "classes", FINITE),
    ("Categorical(logits=x * 50", "classes", "entropy probs logits"),
    ("OneHotCategorical(p", "hot", FINITE),
    ("OneHotCategorical(logits=x", "hot", "entropy"),
    ("OneHotCategoricalStraightThrough(p", "hot", "rsample"),
    ("OneHotCategoricalStraightThrough(logits=x", "hot", "mean"),
    ("Multinomial(4, p", "counts", f"mean variance entropy total_count {ODDS}"),
    ("Multinomial(4, logits=y", "counts", "mean entropy"),
    ("RelaxedBernoulli(q[0] + 1, p", "unit", RELAXED),
    ("RelaxedBernoulli(b[0], logits=x", "unit", "probs"),
    ("RelaxedOneHotCategorical(b[0], p", "shares", RELAXED),
    ("RelaxedOneHotCategorical(b[0], logits=x", "shares", "probs"),
    ("relaxed_bernoulli.LogitRelaxedBernoulli(b[0], p", "real", f"{ODDS} rsample"),
    ("relaxed_bernoulli.LogitRelaxedBernoulli(b[0], logits=x", "real", "probs"),
    ("relaxed_categorical.ExpRelaxedCategorical(b[0], p", "real", f"{ODDS} rsample"),
    ("relaxed_categorical.ExpRelaxedCategorical(b[0], logits=x", "real", "probs"),
    ("MultivariateNormal(y, cov", "real", MATRICES),
    ("MultivariateNormal(x, precision_matrix=cov", "real", MATRICES),
    ("MultivariateNormal(x, scale_tril=tril", "real", MATRICES),
    ("LowRankMultivariateNormal(x, factor, b", "real", MATRICES),
    ("Wishart(b[:2] + 4, cov", "cov[:, None] * 2", MATRICES + " arg_constraints"),
    ("Wishart(5.5, precision_matrix=cov[0]", "cov", "mean"),
    ("Wishart(5, scale_tril=tril", "cov", "mean"),
    ("LKJCholesky(3, b[:2]", "corr", ""),
    (
        "Independent(D.Normal(x, b), 1",
        "real",
        f"{MOMENTS} entropy rsample base_dist has_rsample has_enumerate_support arg_constraints",
    ),
    ("Independent(D.Bernoulli(p), 0", "bits", "enumerate_support"),
    (
        "TransformedDistribution(D.Normal(y, q), [D.TanhTransform(), D.AffineTransform(0, -a)]",
        "unit",
        "cdf icdf rsample has_rsample arg_constraints",
    ),
    (
        "MixtureSameFamily(D.Categorical(p), D.Normal(x, b)",
        "real[..., :2]",
        "mean variance mixture_distribution component_distribution arg_constraints",
    ),
    ("MixtureSameFamily(D.Categorical(q), D.Normal(y, b)", "real[..., 0]", "cdf"),
    ("MixtureSameFamily(D.Categorical(q[:2]), D.MultivariateNormal(x, cov)", "real", "variance"),
]
USES = {
    "entropy": "d.entropy()",
    "perplexity": "d.perplexity()",
    "cdf": "d.cdf(VALUE)",
    "log_cdf": "d.log_cdf(VALUE)",
    "log_survival_function": "d.log_survival_function(VALUE)",
    "icdf": "d.icdf(unit)",
    "rsample": "d.rsample((2,)).shape, d.rsample().requires_grad",
    "enumerate_support": "d.enumerate_support(), d.enumerate_support(False)",
    "arg_constraints": "sorted(d.arg_constraints)",
}
ALWAYS = """
d.log_prob(VALUE), d.batch_shape, d.event_shape, d.support.check(VALUE), d.support.event_dim,
d.sample().shape, d.sample((2, 1)).shape, d.sample().dtype, d.sample().requires_grad,
wide.sample().shape, wide.log_prob(VALUE), wide.batch_shape
"""
# Parameters at which moments vanish, diverge or change form.
EDGES = {
    "StudentT(edges)": "mean variance",
    "FisherSnedecor(edges, edges)": "mean variance mode",
    "InverseGamma(edges, 2)": "mean variance",
    "Pareto(2, edges)": "mean variance",
    "Gamma(edges, 2)": "mode log_prob(torch.zeros(7))",
    "Beta(edges[:, None], edges)": "mode log_prob(chances[:,None,None])",
    "GeneralizedPareto(0, 3, edges - 1.5)": "mean variance log_prob(edges/3) icdf(edges/6)",
    "Uniform(0.25, 0.75, False)": "mode log_prob(chances) cdf(chances)",
    "Bernoulli(chances)": "mode entropy() log_prob(bits[0].T)",
    "Binomial(3, chances)": "mode log_prob(counts[0].T)",
    "Geometric(chances[1:])": "entropy() log_prob(counts[0].T)",
    "Poisson(chances)": "log_prob(counts[0].T)",
    "ContinuousBernoulli(chances)": "mean variance entropy() cdf(chances) icdf(chances/2)",
    "Categorical(chances)": "entropy() log_prob(classes)",
    "Categorical(logits=x + counts[0].log())": "entropy().detach() probs log_prob(classes+0.0)[1:]",
    "Multinomial(4, logits=counts.log())": "log_prob(counts)",
    "Normal(torch.tensor([0, 1]), 2)": "log_prob(classes)",
    "Normal(0, 1)": "log_prob(x) entropy() sample_n(2).shape",
    "HalfNormal(2, False)": "log_prob(x)",
}
# The mean gradient of a draw, where the two sides use different estimators.
PATHWISE = {
    "Gamma(t, 2)": "z",
    "Gamma(t / 8, 2)": "z",
    "Beta(t, 3)": "z * 9",
    "Dirichlet(torch.stack([t, t * t, t * 0 + 1]))": "z[:, 1] * 9",
    "StudentT(t + 3)": "z.abs() * 9",
    "Normal(t, t)": "z * z",
    "OneHotCategoricalStraightThrough(logits=t * y.detach())": "z[:, 0] * 9",
}
INVALID = [
    "D.Normal(0, -1)",
    "D.Normal(x * float('nan'), 1)",
    "D.Uniform(1, 0)",
    "D.Categorical(p, p)",
    "D.Categorical(p).log_prob(classes + 1)",
    "D.Beta(a, b).log_prob(x)",
    "D.MultivariateNormal(y, -cov)",
    "D.MultivariateNormal(y, cov).log_prob(y[:1])",
]
ABSTRACT = """
    mean mode variance stddev sample() rsample((2,)) log_prob(x) cdf(x) icdf(x) entropy()
    enumerate_support() enumerate_support(False)
"""


def members(call, value, names):
    uses = "".join(f"{USES.get(name, f'd.{name}')}, " for name in names.split())
    return case(
        f"d = D.{call}, validate_args=True)\nwide = d.expand((5, 1, 1, *d.batch_shape))\n"
        + f"({uses}{ALWAYS})".replace("VALUE", value)
    )


def draws(call):
    """Each coordinate apart, and a product that shows how they depend on one another."""
    return case(
        f"z = D.{call}).sample((3000,)).reshape(3000, -1)\n"
        "z[:, 0], z[:, -1], z[:, -2:][:, 0], z[:, -2:][:, 0] * z[:, -3:][:, 0]",
        compare="distribution",
        respell=False,
    )


def raising(error, *statements, setup=""):
    attempts = (
        f"try:\n    {s}\nexcept {error}:\n    seen.append({i})\n" for i, s in enumerate(statements)
    )
    return case(f"{setup}\nseen = []\n{''.join(attempts)}seen", respell=False)


CLASSES = [name for name in listed("class") if "lazy" not in name]
CASES = [
    *(members(*row) for row in TABLE),
    *(draws(call) for call, _, _ in TABLE),
    *(
        case(f"d = D.{call}\n" + ", ".join(f"d.{use}" for use in uses.split()), respell=False)
        for call, uses in EDGES.items()
    ),
    *(
        case(
            f"t = torch.tensor(1.5, requires_grad=True)\nz = D.{call}.rsample((40000,))\n"
            f"({score}).mean().backward()\nt.grad.item()",
            compare="distribution",
            respell=False,
        )
        for call, score in PATHWISE.items()
    ),
    case("D.Dirichlet(torch.full((3,), 1e-3)).sample((500,)).sum(-1)", compare="distribution"),
    case(
        "D.Categorical(q).sample(), D.Bernoulli(0.3).sample(), D.Beta(1, 2).sample()",
        compare="shape",
    ),
    case("""
        def survey(d: D.Distribution, t: D.Transform):
            facts = d.support.check(x), sorted(d.arg_constraints), d.expand((4, 2, 3)).mean
            return facts, t.domain.check(x), t.codomain.check(x)

        survey(D.Gamma(a, b), D.ExpTransform())
    """),
    case("D.Wishart(5, cov).rsample((2,), 3)", compare="shape"),
    raising("ValueError", *INVALID),
    raising(
        "NotImplementedError",
        *(f"d.{use}" for use in ABSTRACT.split()),
        setup="d = D.Distribution((2,), (3,), False)",
    ),
    case("""
        D.Distribution.set_default_validate_args(False)
        unchecked = D.Normal(x, -1.0).mean
        D.Distribution.set_default_validate_args(True)
        unchecked
    """),
    *(
        case(
            f"d = D.{call}\n" + ", ".join(f"isinstance(d, D.{name})" for name in CLASSES),
            respell=False,
        )
        for call in ("Normal(x, b)", "Chi2(a)", "HalfNormal(a)", "TanhTransform()")
    ),
    case("""
        class Rate(D.ExponentialFamily):
            arg_constraints = {'rate': C.positive}
            support = C.nonnegative
            _mean_carrier_measure = 0

            def __init__(self, rate):
                self.rate = rate
                super().__init__(rate.shape)

            @property
            def _natural_params(self):
                return (-self.rate,)

            def _log_normalizer(self, natural):
                return -(-natural).log()

        d = Rate(a.detach())
        plain = D.ExponentialFamily(x.shape, (), False)
        d.entropy().detach(), D.kl_divergence(d, Rate(b.detach())).detach(), plain.batch_shape
    """),
    case("""
        class Greedy(D.Categorical):
            def log_probs(self, actions):
                return super().log_prob(actions.squeeze(-1)).unsqueeze(-1)

            def mode(self):
                return self.probs.argmax(dim=-1, keepdim=True)

        d = Greedy(logits=x)
        d.log_probs(d.mode())
    """),
    case("""
        class Squashed(D.TransformedDistribution):
            def __init__(self, loc, scale):
                self.loc = loc
                self.base_dist = D.Normal(loc, scale)
                super().__init__(self.base_dist, [D.TanhTransform(cache_size=1)])

            @property
            def mean(self):
                return self.transforms[0](self.loc)

        d = Squashed(x * 20, b)
        d.log_prob(d.mean), d.log_prob(d.rsample()).isfinite()
    """),
    case("""
        d = D.Bernoulli(logits=x)
        with torch.no_grad():
            d.probs
        d.probs
    """),
    case("d = D.Normal(x, b); d.expand((4, 2, 3), D.Normal(x, b)).batch_shape", expect="review"),
]
