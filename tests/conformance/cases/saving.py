"""Saving and loading within one framework; tests/programs carries files from one to the other."""

from tests.conformance.tensor_pool import case

CASES = [
    case("""
        import io
        file = io.BytesIO()
        torch.save(x, file, pickle_protocol=2, _use_new_zipfile_serialization=False)
        torch.save([i, m], file, _use_new_zipfile_serialization=False)
        file.seek(0)
        first = torch.load(file).detach()
        first, torch.load(file, weights_only=True), torch.serialization.DEFAULT_PROTOCOL
        """),
    case("""
        import pathlib, tempfile
        layer = same_weights(nn.Linear(4, 2))
        rest = [n, m, n.to(torch.bfloat16), layer.bias, n.permute(2, 0, 1)[1:], n]
        state = {'model': layer.state_dict(), 'epoch': 3, 'rest': rest}
        with tempfile.TemporaryDirectory() as folder:
            torch.save(state, pathlib.Path(folder, 'last.pt'), _disable_byteorder_record=True)
            back = torch.load(folder + '/last.pt', map_location='cpu', mmap=True)
        other = nn.Linear(4, 2)
        other.load_state_dict(back['model'])
        rest = back['rest']
        other(x), back['epoch'], rest, rest[0] is rest[-1], isinstance(rest[3], nn.Parameter)
        """),
    case("""
        import io, pickle
        model = same_weights(nn.Sequential(nn.Conv1d(3, 2, 1), nn.BatchNorm1d(2), nn.Linear(4, 2)))
        file = io.BytesIO()
        torch.save(model, file, pickle_protocol=4)
        file.seek(0)
        back = torch.load(file, pickle_module=pickle, encoding='latin1')
        back(x), list(back.state_dict()), len(list(back.parameters()))
        """),
    case("""
        import argparse, io, pickle
        file = io.BytesIO()
        torch.save((argparse.Namespace(rate=2), n), file)
        def loads():
            try:
                return torch.load(io.BytesIO(file.getvalue()))[0].rate
            except pickle.UnpicklingError:
                return 'refused'
        file.seek(0)
        seen = [loads(), torch.serialization.get_unsafe_globals_in_checkpoint(file)]
        with torch.serialization.safe_globals([argparse.Namespace]):
            seen.append(loads())
        seen.append(loads())
        torch.serialization.add_safe_globals([argparse.Namespace])
        seen += [loads(), argparse.Namespace in torch.serialization.get_safe_globals()]
        torch.serialization.clear_safe_globals()
        seen, loads()
        """),
    case("""
        import io, warnings
        file = io.BytesIO()
        torch.save(n, file)
        file.seek(0)
        with warnings.catch_warnings():
            warnings.filterwarnings('ignore', category=torch.serialization.SourceChangeWarning)
            back = torch.load(file, lambda s, _: torch.serialization.default_restore_location(s,
                'cpu'))
        warning = torch.serialization.SourceChangeWarning('changed')
        back, isinstance(warning, torch.serialization.SourceChangeWarning), str(warning)
        """),
    case("hasattr(torch.serialization, 'safe_globals'), hasattr(torch.serialization, 'absent')"),
    case("import io, pickle\ntorch.save(x, io.BytesIO(), pickle_module=pickle)"),
    case("""
        import hashlib, os, pathlib, tempfile
        before = torch.hub.get_dir()
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, 'weights.pth')
            torch.save({'n': n}, path)
            start = hashlib.sha256(path.read_bytes()).hexdigest()[:8]
            torch.hub.download_url_to_file(path.as_uri(), folder + '/copy', hash_prefix=start,
                progress=False)
            torch.hub.set_dir(folder)
            first = torch.hub.load_state_dict_from_url(path.as_uri(), progress=False,
                check_hash=True, file_name=f'w-{start}.pth')
            second = torch.hub.load_state_dict_from_url(path.as_uri(), folder + '/own', 'cpu',
                weights_only=True)
            torch.hub.set_dir('')  # any folder would outrank TORCH_HOME in later programs
            files = [str(p.relative_to(folder)) for p in pathlib.Path(folder).rglob('*')]
        files = sorted(name.replace(start, '') for name in files)
        first, second, files, before, torch.hub._get_torch_home()
        """),
    case("torch.hub.HASH_REGEX.search('net-5c106cde.pth').group(1)"),
    case("torch.hub.urlparse('//a/b.pth#c', scheme='file', allow_fragments=False).path"),
]
