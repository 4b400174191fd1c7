// Ports of the active file or notebook, and of its selection.
import { l10n, languages, type TextEditor, window } from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";

import { PYTHON, type Server } from "./server";

function pythonEditor(): TextEditor | undefined {
  const editor = window.activeTextEditor;
  return editor && languages.match(PYTHON, editor.document) ? editor : undefined;
}

async function execute(server: Server, command: string, ...args: unknown[]): Promise<void> {
  const client = await server.ready();
  await client?.sendRequest(ExecuteCommandRequest.type, { command, arguments: args });
}

export async function portFile(server: Server): Promise<void> {
  const uri = pythonEditor()?.document.uri ?? window.activeNotebookEditor?.notebook.uri;
  if (uri) {
    await execute(server, "torchport.portFile", uri.toString());
  } else {
    void window.showInformationMessage(l10n.t("Open a Python file to port it."));
  }
}

export async function portSelection(server: Server): Promise<void> {
  const editor = pythonEditor();
  if (!editor) {
    void window.showInformationMessage(l10n.t("Open a Python file to port it."));
    return;
  }
  const { document, selection } = editor;
  // Without a selection the line is meant, as with cut and copy.
  const { start, end } = selection.isEmpty ? document.lineAt(selection.active).range : selection;
  await execute(server, "torchport.portRange", document.uri.toString(), { start, end });
}
