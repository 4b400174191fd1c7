// A workspace port that is not yet applied, shown as one diff of all its files.
import {
  commands,
  Disposable,
  l10n,
  type Tab,
  type TextDocumentContentProvider,
  Uri,
  window,
  workspace,
} from "vscode";

import { NextStep } from "./nextStep";
import type { WorkspacePreview } from "./protocol";

export const PREVIEW_SCHEME = "torchport-preview";

export class Preview implements TextDocumentContentProvider, Disposable {
  private readonly texts = new Map<string, string>();
  private readonly title = l10n.t("Preview of the Port");
  private serial = 0;
  private readonly step = new NextStep("apply", "check", l10n.t("Apply the Port"));
  private readonly closings = window.tabGroups.onDidChangeTabs(({ closed }) => {
    if (closed.some((tab) => this.owns(tab)) && this.tabs().length === 0) {
      this.setPort(undefined);
    }
  });
  port: WorkspacePreview | undefined;

  dispose(): void {
    Disposable.from(this.step, this.closings).dispose();
  }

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
    await commands.executeCommand("vscode.changes", this.title, changes);
    // Otherwise the next file that is clicked takes its tab.
    await commands.executeCommand("workbench.action.keepEditor");
    this.setPort(port);
  }

  async close(): Promise<void> {
    this.setPort(undefined);
    await window.tabGroups.close(this.tabs());
    this.texts.clear();
  }

  // The API has no type for such a tab, and VS Code adds the number of files to its label.
  private owns({ label }: Tab): boolean {
    return label.startsWith(this.title);
  }

  private tabs(): Tab[] {
    return window.tabGroups.all.flatMap(({ tabs }) => tabs.filter((tab) => this.owns(tab)));
  }

  private setPort(port: WorkspacePreview | undefined): void {
    this.port = port;
    this.step.offer(port !== undefined);
  }
}

async function currentText(file: Uri): Promise<string> {
  const open = workspace.textDocuments.find(({ uri }) => uri.toString() === file.toString());
  return open?.getText() ?? new TextDecoder().decode(await workspace.fs.readFile(file));
}
