// Searching the mapping table, and showing an API's page.
import {
  commands,
  EventEmitter,
  l10n,
  type QuickPickItem,
  type TextDocumentContentProvider,
  Uri,
  window,
  workspace,
} from "vscode";

import { EXPLAIN, SEARCH } from "./protocol";
import type { Server } from "./server";

export const PAGE_SCHEME = "torchport-page";
const MOST_MATCHES = 100;

export class Pages implements TextDocumentContentProvider {
  private readonly changed = new EventEmitter<Uri>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {}

  async provideTextDocumentContent(uri: Uri): Promise<string> {
    const client = await this.server.ready();
    const page = await client?.sendRequest(EXPLAIN, { api: uri.query });
    return page?.value ?? l10n.t("The mapping table has no page for this API.");
  }

  /** The language, the target or the user's rules may have changed. */
  refresh(): void {
    for (const { uri } of this.server.running ? workspace.textDocuments : []) {
      if (uri.scheme === PAGE_SCHEME) {
        this.changed.fire(uri);
      }
    }
  }

  async show(api: string): Promise<void> {
    const uri = Uri.from({ scheme: PAGE_SCHEME, path: `/${api}.md`, query: api });
    await commands.executeCommand("markdown.showPreviewToSide", uri);
  }

  async search(): Promise<void> {
    const client = await this.server.ready();
    if (!client) {
      return;
    }
    // The server has ranked the matches, near misses among them, so VS Code must not sort or filter.
    const picker = Object.assign(window.createQuickPick(), { sortByLabel: false });
    picker.placeholder = l10n.t("The name of a torch API, such as split or nn.Linear");
    const update = async (query: string): Promise<void> => {
      const matches = await client.sendRequest(SEARCH, { query, limit: MOST_MATCHES });
      if (query === picker.value) {
        picker.items = matches.map(
          ({ api, to, category }): QuickPickItem => ({
            label: api,
            description: to ? `→ ${to} · ${category}` : category,
            alwaysShow: true,
          }),
        );
      }
    };
    picker.value = nameAtCursor();
    picker.onDidChangeValue(update);
    picker.onDidAccept(async () => {
      const chosen = picker.selectedItems.at(0);
      if (chosen) {
        picker.hide();
        await this.show(chosen.label);
      }
    });
    picker.onDidHide(() => {
      picker.dispose();
    });
    picker.show();
    await update(picker.value);
  }
}

function nameAtCursor(): string {
  const editor = window.activeTextEditor;
  const range = editor?.document.getWordRangeAtPosition(editor.selection.active);
  return range && editor?.document.languageId === "python" ? editor.document.getText(range) : "";
}
