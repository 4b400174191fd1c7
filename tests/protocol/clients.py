"""Capabilities to connect with."""

URI = "untitled:one"
PORT_KIND = "refactor.rewrite.torchport"

RESOLVING = {"codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}}}
PULL = {"textDocument": {"diagnostic": {}}}
UTF8 = {"general": {"positionEncodings": ["utf-8", "utf-16"]}}
CREATING = {
    "applyEdit": True,
    "workspaceEdit": {"documentChanges": True, "resourceOperations": ["create"]},
}
FULL = {"textDocument": {**RESOLVING, "diagnostic": {}}, "workspace": CREATING}


def port_action(client, uri):
    (action,) = client.actions(uri, "", only=[PORT_KIND])
    return action
