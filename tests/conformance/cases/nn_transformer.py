"""The Transformer and its parts."""

from tests.conformance.case import array, floats, using

case = using(
    x=floats(5, 2, 4),
    batch=floats(2, 5, 4),
    memory=floats(3, 2, 4),
    shift=floats(5, 3),
    later=array([[column > row for column in range(5)] for row in range(5)]),
    padded=array([[False] * 5, [False, False, False, True, True]]),
    gapped=array([[False, True, False], [False] * 3]),
)
OPTIONS = "'gelu', 1e-3, True, True, False, 'cpu', torch.float64"
ENCODER, DECODER = (f"nn.Transformer{part}Layer(4, 2, 6, 0.0)" for part in ("Encoder", "Decoder"))
DECODED = "x, memory, later, shift, padded, gapped, True, False"
CASES = [
    case(f"m = same_weights({ENCODER}); m(x), m.forward(x, later, padded, True), m(x[:, 0])"),
    case(f"m = same_weights({DECODER}); m(x, memory), m.forward({DECODED})"),
    case(f"same_weights(nn.TransformerEncoderLayer(4, 2, 6, 0.0, {OPTIONS}))(batch.double())"),
    case(f"""
        m = same_weights(nn.TransformerDecoderLayer(4, 2, 6, 0.0, {OPTIONS}))
        m(batch.double(), batch.double()[:, :3], memory_key_padding_mask=gapped)
    """),
    case(f"""
        m = same_weights(nn.TransformerEncoder({ENCODER}, 2, nn.LayerNorm(4), False, False))
        m(x, later), m.forward(x, later, padded, True), list(m.state_dict()), len(repr(m)) > 0
    """),
    case(f"""
        m = same_weights(nn.TransformerDecoder({DECODER}, 2, nn.LayerNorm(4)))
        m(x, memory), m.forward({DECODED}), list(m.state_dict())
    """),
    case(f"""
        m = nn.TransformerEncoder({ENCODER}, 2)
        a, b = (layer.linear1.weight for layer in m.layers)
        torch.equal(a, b), a is b, len(list(m.parameters())), m.num_layers
    """),
    # In inference torch leaves zeros in the padding, if all of it is on the right.
    case("""
        layer = nn.TransformerEncoderLayer(4, 2, 6, batch_first=True)
        m = same_weights(nn.TransformerEncoder(layer, 2, nn.LayerNorm(4))).eval()
        with torch.no_grad():
            skipped = m(batch, src_key_padding_mask=padded), m(batch[:, :3], None, gapped)
        skipped, m(batch, src_key_padding_mask=padded)
    """),
    case("""
        m = same_weights(nn.Transformer(4, 2, 1, 2, 6, 0.0, F.silu))
        mask = m.generate_square_subsequent_mask(5)
        m.forward(memory, x, later[:3, :3], mask, shift, gapped, padded, gapped, True, True, False)
    """),
    case(f"""
        encoder, decoder = nn.TransformerEncoder({ENCODER}, 1), nn.TransformerDecoder({DECODER}, 1)
        m = nn.Transformer(4, 2, custom_encoder=encoder, custom_decoder=decoder)
        same_weights(m)(memory, x), m.d_model, m.nhead, m.batch_first
    """),
    case("""
        m = nn.Transformer(
            4, 2, 1, 1, 6, 0.5, nn.Tanh(), None, None, 1e-3, True, True, False, 'cpu', torch.double
        )
        same_weights(m).eval()(batch.double(), batch.double()), list(m.state_dict())
    """),
    case("nn.Transformer.generate_square_subsequent_mask(3)"),
    case("nn.Transformer.generate_square_subsequent_mask(3, torch.device('cpu'), torch.double)"),
    case(
        "nn.Transformer(64, 2, 1, 1, 128).decoder.layers[0].linear1.weight, "
        "nn.TransformerEncoderLayer(64, 2, 128).linear2.weight",
        compare="distribution",
    ),
    case("same_weights(nn.TransformerDecoderLayer(4, 2, 6, 1.0))(x, memory)"),
    case("""
        class Parallel(nn.TransformerEncoderLayer):
            def forward(self, src, src_mask=None, src_key_padding_mask=None, is_causal=False):
                attended = self._sa_block(src, src_mask, src_key_padding_mask, is_causal)
                return self.norm1(attended + self._ff_block(src)) + super().forward(src) * is_causal

        same_weights(nn.TransformerEncoder(Parallel(4, 2, 6, 0.0), 2))(x, later, padded)
    """),
]
