"""Bags of embeddings, bilinear and grouped products, and distances."""

from tests.conformance.case import array, floats, using

case = using(
    table=floats(6, 3),
    ids=array([1, 2, 4, 2, 0, 5]),
    starts=array([0, 2, 2, 5]),
    shares=floats(6),
    a=floats(8, 4),
    b=floats(2, 4, 4),
    ends=array([4, 8], "int32"),
    tied=array([[1.0, 2.0, 0.0], [1.0, 2.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 0.0]], grad=True),
)
CASES = [
    case(f"""
        m = same_weights(nn.EmbeddingBag(6, 3, mode='{mode}', padding_idx=-2))
        m(ids, starts), m(ids.view(2, 3)), m(ids.int(), starts.int()), m(ids * 0 + 4, starts)
    """)
    for mode in ("sum", "mean", "max")
]
CASES += [
    case("""
        m = nn.EmbeddingBag(6, 3, 0.5, 1.0, False, 'sum', False, None, True, 1, 'cpu', torch.double)
        same_weights(m)
        m.forward(ids[:5], starts, shares[:5].double()), m.mode, len(repr(m)) > 0
    """),
    case("nn.EmbeddingBag(6, 3, sparse=True, _weight=table.detach())(ids, starts).detach()"),
    case("same_weights(nn.EmbeddingBag(6, 3, scale_grad_by_freq=True))(ids[:3], starts[:2])"),
    case("nn.EmbeddingBag.from_pretrained(table.detach())(ids, starts)"),
    case("""
        rows = table.detach() * 1
        m = nn.EmbeddingBag.from_pretrained(rows, False, 1.0, 1.0, True, 'sum', True, True, 2)
        m(ids[:5], starts).detach(), m.weight.requires_grad
    """),
    case("m = nn.EmbeddingBag(90, 90); m.reset_parameters(); m.weight", compare="distribution"),
    case("F.embedding_bag(ids[:4].view(2, 2), tied[ids.clamp(max=3)], mode='max')"),
    case("F.embedding_bag(ids[:3], table, starts[:2], scale_grad_by_freq=True)"),
    case("F.embedding_bag(ids, table.detach(), starts, sparse=True)"),
    case("torch.embedding(table, ids), torch.embedding(table, ids, 1, True, False)"),
    case("torch.embedding(table.detach(), ids, sparse=True)"),
    case("y = table.detach() * 1; torch.embedding_renorm_(y, ids[:3], 1.0, 2.0) is y, y"),
    case("torch.embedding_bag(table, ids, starts)", expect="none"),
    case("m = same_weights(nn.Bilinear(4, 3, 2)); m(a[:6], table), m.forward(b, b[..., :3])"),
    case("same_weights(nn.Bilinear(4, 4, 2, False, 'cpu', torch.double))(b.double(), b.double())"),
    case(
        "m = nn.Bilinear(9, 2, 900); m.reset_parameters(); m.weight, m.bias", compare="distribution"
    ),
    case("""
        m = nn.LazyLinear(2, True, 'cpu', torch.double)
        before = m.weight, m.has_uninitialized_params(), isinstance(m, nn.LazyLinear)
        m(b.double())
        same_weights(m)(b.double()), before[0] is m.weight, before[1:], type(m).__name__
    """),
    case(
        "m = nn.LazyLinear(900); m.initialize_parameters(a)\n"
        "m.reset_parameters(); m.weight, m.bias",
        compare="distribution",
    ),
    case("F.cosine_similarity(a, a[:1].detach()), F.kl_div(a, (a * 20).softmax(1))"),
    case("nn.Bilinear(4, 4, 2)(a, a).shape, nn.CosineSimilarity()(a, a.flip(0))"),
    case("F.bilinear(a[:, :2], a, b.transpose(0, 1)), F.bilinear(a, a, b, shares[:2])"),
    case("F.grouped_mm(a, b, offs=ends), F.grouped_mm(b, b, bias=None, out_dtype=torch.float32)"),
    case("F.grouped_mm(b, a.T, offs=ends), F.grouped_mm(a.T, a, offs=ends)"),
    case("F.cosine_similarity(tied, table[0]), F.cosine_similarity(a * 1e-3, a[0], 0, 0.1)"),
    case("m = nn.CosineSimilarity(-1, 1e-6); m.forward(tied, table[:4]), m.dim, m.eps"),
    case("m = nn.PairwiseDistance(1, 1e-3, True); m.forward(tied, table[:4]), m.norm, m.eps"),
    case("F.pairwise_distance(tied, tied[0]), F.pairwise_distance(tied, tied[0], float('inf'))"),
    case("F.pdist(tied), F.pdist(tied, 1), F.pdist(tied, 0.5), F.pdist(tied, float('inf'))"),
]
