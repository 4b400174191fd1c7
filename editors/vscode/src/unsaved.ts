// The files that a workspace port has edited and left unsaved.
import {
  Disposable,
  l10n,
  type Tab,
  TabInputText,
  type TextDocument,
  Uri,
  window,
  workspace,
} from "vscode";

import { NextStep } from "./nextStep";
import { withoutLinks } from "./words";

export function openTabs(): Map<string, Tab> {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  return new Map(
    tabs.flatMap((tab) => (tab.input instanceof TabInputText ? [[String(tab.input.uri), tab]] : [])),
  );
}

export class Unsaved implements Disposable {
  // For each URI, whether it has a tab only because it was edited.
  private readonly ported = new Map<string, boolean>();
  private readonly step = new NextStep("save", "save-all", l10n.t("Save the Ported Files"));
  // They may also be saved, reverted or undone by other means. Each changes the dirty state.
  private readonly changes = Disposable.from(
    workspace.onDidChangeTextDocument(this.update.bind(this)),
    workspace.onDidCloseTextDocument(this.update.bind(this)),
  );

  dispose(): void {
    Disposable.from(this.step, this.changes).dispose();
  }

  add(uris: string[], tabsBefore: Map<string, Tab>): void {
    for (const uri of uris.map((text) => String(Uri.parse(text)))) {
      this.ported.set(uri, this.ported.get(uri) ?? !tabsBefore.has(uri));
    }
    this.step.offer(this.dirty().length > 0);
  }

  async save(): Promise<void> {
    const ported = new Map(this.ported);
    const documents = this.dirty();
    await Promise.all(documents.map(async (document) => document.save()));
    const failed = documents.filter(({ isDirty }) => isDirty).map(({ uri }) => uri);
    if (failed.length > 0) {
      const names = failed.map((uri) => workspace.asRelativePath(uri)).join(", ");
      void window.showErrorMessage(withoutLinks(l10n.t("torchport could not save {0}.", names)));
      return;
    }
    // VS Code gives every edited file a tab, and a project has hundreds.
    const spare = [...openTabs()].filter(
      ([uri, tab]) => ported.get(uri) && !tab.isActive && !tab.isPinned,
    );
    await window.tabGroups.close(spare.map(([, tab]) => tab));
  }

  private dirty(): TextDocument[] {
    return workspace.textDocuments.filter((d) => d.isDirty && this.ported.has(String(d.uri)));
  }

  private update(): void {
    if (this.ported.size > 0 && this.dirty().length === 0) {
      this.ported.clear();
      this.step.offer(false);
    }
  }
}
