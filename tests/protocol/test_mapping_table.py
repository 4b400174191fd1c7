"""The order of a search, and users' own rules in the server."""

import json


def found(client, query, limit):
    rows = client.request("torchport/search", {"query": query, "limit": limit})
    return [each["api"] for each in rows]


def test_the_best_match_comes_first(connect):
    client = connect()
    assert found(client, "F.RELU", 1) == ["torch.nn.functional.relu"]
    assert found(client, "paddle.compat.split", 1) == ["torch.split"]
    assert found(client, "abs", 2) == ["torch.abs", "torch.Tensor.abs"]
    for query in ("layer norm", "layernorm", "layer_norm"):
        assert {"torch.nn.LayerNorm", "torch.nn.functional.layer_norm"} <= {
            *found(client, query, 3)
        }
    listed = found(client, "", 20)
    assert (len(listed), listed) == (20, sorted(listed))


def test_hover_says_when_a_rule_is_not_ours(project, connect):
    text = "import torch\ntorch.abs(torch.sin(x))\n"
    rules = json.dumps({"torch.abs": {"to": "paddle.mine"}})
    project.write({"torchport.json": '{"rules": ["my.json"]}', "my.json": rules, "a.py": text})
    uri = (project.root / "a.py").as_uri()
    client = connect()
    client.open(uri, text)
    own, ours = (client.hover(uri, name)["contents"]["value"] for name in ("abs", "sin"))
    assert "not torchport's" in own and "my.json" in own
    assert "not torchport's" not in ours
