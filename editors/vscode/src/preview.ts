// A workspace port that is not yet applied, shown as one diff of all its files.
import { commands, l10n, type TextDocumentContentProvider, Uri, window, workspace } from "vscode";

import type { WorkspacePreview } from "./protocol";

export const PREVIEW_SCHEME = "torchport-preview";

export class Preview implements TextDocumentContentProvider {
  private readonly texts = new Map<string, string>();
  private readonly title = l10n.t("Preview of the Port");
  private serial = 0;
  port: WorkspacePreview | undefined;

  provideTextDocumentContent(uri: Uri): string | undefined {
    return this.texts.get(uri.toString());
  }

  async show(port: WorkspacePreview): Promise<void> {
    // VS Code caches a text by its URI, so each preview has its own.
    const serial = String(++this.serial);
    const snapshot = (file: Uri, side: string, text: string): Uri => {
      const uri = file.with({ scheme: PREVIEW_SCHEME, query: `${side}-${serial}` });
      this.texts.set(uri.toString(), text);
      return uri;
    };
    // A new helper module is long and generated, so the user's own files come first.
    const files = [...port.files].sort((a, b) => Number(a.isNew) - Number(b.isNew));
    // The old side is a copy too: the file itself would bring its squiggles, hints and lenses.
    const changes = await Promise.all(
      files.map(async ({ uri, isNew, text }) => {
        const file = Uri.parse(uri);
        const before = isNew ? undefined : snapshot(file, "before", await currentText(file));
        return [file, before, snapshot(file, "after", text)];
      }),
    );
    await this.setPort(port);
    await commands.executeCommand("vscode.changes", this.title, changes);
  }

  async close(): Promise<void> {
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
    await this.setPort(undefined);
    await window.tabGroups.close(tabs.filter(({ label }) => label.startsWith(this.title)));
    this.texts.clear();
  }

  private async setPort(port: WorkspacePreview | undefined): Promise<void> {
    this.port = port;
    await commands.executeCommand("setContext", "torchport.hasPreview", port !== undefined);
  }
}

async function currentText(file: Uri): Promise<string> {
  const open = workspace.textDocuments.find(({ uri }) => uri.toString() === file.toString());
  return open?.getText() ?? new TextDecoder().decode(await workspace.fs.readFile(file));
}
