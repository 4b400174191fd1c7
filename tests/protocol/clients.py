"""Capabilities to connect with."""

URI = "untitled:one"
PORT_KIND = "refactor.rewrite.torchport"

RESOLVING = {"codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}}}
PULL = {"textDocument": {"diagnostic": {}}}
UTF8 = {"general": {"positionEncodings": ["utf-8", "utf-16"]}}
MARKDOWN = {"textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]}}}
CREATING = {
    "applyEdit": True,
    "workspaceEdit": {"documentChanges": True, "resourceOperations": ["create"]},
}
FULL = {"textDocument": {**RESOLVING, "diagnostic": {}}, "workspace": CREATING}


def port_action(client, uri):
    (action,) = client.actions(uri, "", only=[PORT_KIND])
    return action


def execute(client, command, *arguments, **params):
    """Runs a command, applies the edit that it sends, if any, and returns the response."""
    sent = client.send(
        "workspace/executeCommand", {"command": command, "arguments": arguments, **params}
    )
    message = client.wait_for(
        lambda each: (
            each.get("method") == "workspace/applyEdit"
            or ("method" not in each and each["id"] == sent)
        )
    )
    if "method" not in message:
        return message
    client.apply(message["params"])
    client.reply(message, {"applied": True})
    return client.response(sent)
