"""A large project is read after its first file is shown, and is scanned on another thread."""

from tests.protocol.clients import PULL
from tests.support.lsp import PUBLISH
from tests.support.samples import PLAIN

REFRESHING = {**PULL, "workspace": {"diagnostics": {"refreshSupport": True}}}
FILES = {
    "main.py": "import torch\nfrom lib import nn\nnn.ReLU()\n",
    "lib.py": "from torch import nn\n",
    **{f"other_{number}.py": PLAIN for number in range(100)},
}
ALONE = ["torch"]
WHOLE = ["torch", "torch.nn", "torch.nn.ReLU"]


def apis(diagnostics):
    return [each["data"]["api"] for each in diagnostics]


def open_main(connect, project, capabilities):
    project.write(FILES)
    client = connect(capabilities, rootUri=project.root.as_uri())
    uri = (project.root / "main.py").as_uri()
    client.open(uri, FILES["main.py"])
    return client, uri


def test_what_other_files_add_is_pushed_next(connect, project):
    client, uri = open_main(connect, project, {})
    assert apis(client.diagnostics(uri)) == ALONE
    assert apis(client.diagnostics(uri)) == WHOLE


def test_a_client_that_pulls_is_asked_to_pull_again(connect, project):
    client, uri = open_main(connect, project, REFRESHING)
    assert apis(client.diagnostics(uri)) == ALONE
    client.incoming("workspace/diagnostic/refresh")
    assert apis(client.diagnostics(uri)) == WHOLE


def test_a_client_that_cannot_be_asked_gets_it_all_at_once(connect, project):
    client, uri = open_main(connect, project, PULL)
    assert apis(client.diagnostics(uri)) == WHOLE


def test_a_scan_follows_what_changes_while_it_runs(connect, project):
    project.write(FILES)
    client = connect(rootUri=project.root.as_uri())
    lib = (project.root / "lib.py").as_uri()
    client.incoming(PUBLISH)
    client.open(lib, "nn = None\n")
    client.notify(
        "workspace/didChangeConfiguration", {"settings": {"torchport": {"language": "zh"}}}
    )
    client.open((project.root / "other_99.py").as_uri(), "")
    found = {
        each["uri"].rpartition("/")[2]: each["diagnostics"]
        for each in client.request("torchport/findings", {})
    }
    assert set(found) == set(FILES) - {"lib.py", "other_99.py"}
    assert apis(found["main.py"]) == ALONE
    assert all("参数" in each[-1]["message"] for name, each in found.items() if name != "main.py")
