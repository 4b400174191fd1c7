"""Saving, loading and TorchScript. A review case is not compared, so it asserts for itself."""

from tests.conformance.tensor_pool import case

CASES = [
    case("""
        import io
        file = io.BytesIO()
        torch.save(x, file, pickle_protocol=4, _use_new_zipfile_serialization=False)
        torch.save(x, file, _disable_byteorder_record=True)
        file.tell() > 96
        """),
    case(
        """
        import pathlib, tempfile
        layer = nn.Linear(4, 2)
        rest = [x, m, n.to(torch.bfloat16), layer.bias, x]
        state = {'model': layer.state_dict(), 'epoch': 3, 'rest': rest}
        with tempfile.TemporaryDirectory() as folder:
            torch.save(state, pathlib.Path(folder, 'last.pt'))
            back = torch.load(folder + '/last.pt', map_location='cpu')
        other = nn.Linear(4, 2)
        other.load_state_dict(back['model'])
        assert torch.equal(other(x), layer(x)) and back['epoch'] == 3
        for old, new in zip(state['rest'], back['rest']):
            assert type(old) is type(new) and old.dtype == new.dtype
            assert old.requires_grad == new.requires_grad
            assert torch.equal(old.float(), new.float())
        assert back['rest'][0] is back['rest'][-1]
        x
        """,
        expect="review",
    ),
    case(
        """
        import argparse, io, pickle
        file = io.BytesIO()
        torch.save((argparse.Namespace(rate=2), np.ones(2)), file)
        try:
            refused = not torch.load(io.BytesIO(file.getvalue()))
        except pickle.UnpicklingError:
            refused = True
        file.seek(0)
        options, ones = torch.load(file, lambda storage, place: storage, weights_only=False)
        assert refused and options.rate == 2 and isinstance(ones, np.ndarray)
        x
        """,
        expect="review",
    ),
]
