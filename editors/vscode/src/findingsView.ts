// The side view: fix classes, their categories, their APIs, and the places that use each.
import * as path from "node:path";
import {
  commands,
  Disposable,
  EventEmitter,
  l10n,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  type Uri,
  window,
  workspace,
} from "vscode";

import { byFixClass, type Finding, type Findings } from "./findings";
import { CELL_SCHEME, type Server } from "./server";

const ICONS = {
  none: new ThemeIcon("error", new ThemeColor("problemsErrorIcon.foreground")),
  review: new ThemeIcon("warning", new ThemeColor("problemsWarningIcon.foreground")),
  safe: new ThemeIcon("info", new ThemeColor("problemsInfoIcon.foreground")),
};

export class Group extends TreeItem {
  constructor(
    // VS Code keeps a row open across refreshes by its id.
    override readonly id: string,
    override readonly label: string,
    readonly findings: Finding[],
    readonly children: (group: Group) => TreeItem[],
  ) {
    super(label, TreeItemCollapsibleState.Collapsed);
    this.description = String(findings.length);
  }
}

function grouped(
  findings: Finding[],
  keyOf: (finding: Finding) => string | undefined,
  make: (key: string, members: Finding[]) => Group,
): Group[] {
  const byKey = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = keyOf(finding);
    if (key !== undefined) {
      const members = byKey.get(key) ?? [];
      members.push(finding);
      byKey.set(key, members);
    }
  }
  return [...byKey]
    .map(([key, members]) => make(key, members))
    .sort((a, b) => b.findings.length - a.findings.length || a.id.localeCompare(b.id));
}

function classes(findings: Finding[]): Group[] {
  return byFixClass(findings)
    .filter(({ members }) => members.length > 0)
    .map(({ fix, title, members }) => {
      const group = new Group(fix, title, members, categories);
      group.collapsibleState = TreeItemCollapsibleState.Expanded;
      group.iconPath = ICONS[fix];
      return group;
    });
}

function categories(parent: Group): TreeItem[] {
  const groups = grouped(
    parent.findings,
    ({ code }) => code,
    (code, members) => new Group(`${parent.id} ${code}`, members[0].category, members, apis),
  );
  // After a port only its review comments are left to review, and a row for them says nothing new.
  return groups.length === 1 && parent.findings[0].code === "review-marker"
    ? apis(groups[0])
    : groups;
}

function apis({ id, findings }: Group): TreeItem[] {
  const groups = grouped(
    findings,
    ({ api }) => api,
    (api, members) => {
      const group = new Group(`${id} ${api}`, api, members, (self) => places(self.findings));
      group.contextValue = "api";
      return group;
    },
  );
  return [...groups, ...places(findings.filter(({ api }) => api === undefined))];
}

function places(findings: Finding[]): TreeItem[] {
  return [...findings]
    .sort(
      (a, b) =>
        a.uri.path.localeCompare(b.uri.path) ||
        cellNumber(a.uri) - cellNumber(b.uri) ||
        a.range.start.compareTo(b.range.start),
    )
    .map(place);
}

function cellNumber(uri: Uri): number {
  const cells =
    uri.scheme === CELL_SCHEME ? workspace.notebookDocuments.flatMap((n) => n.getCells()) : [];
  const cell = cells.find(({ document }) => document.uri.toString() === uri.toString());
  return cell ? cell.index + 1 : 0;
}

function place({ uri, range, api, message }: Finding): TreeItem {
  const name = path.posix.basename(uri.path);
  const line = range.start.line + 1;
  const cell = cellNumber(uri);
  const item = new TreeItem(
    cell ? l10n.t("{0}, cell {1}:{2}", name, cell, line) : `${name}:${String(line)}`,
  );
  // The row above names the API, and room is short.
  item.description =
    api && message.startsWith(api) ? message.slice(api.length).replace(/^[:：]? */, "") : message;
  item.tooltip = `${workspace.asRelativePath(uri.fsPath)}\n${message}`;
  // Selecting a long finding would scroll the editor sideways.
  const selection = range.with({ end: range.start });
  item.command = { title: "", command: "vscode.open", arguments: [uri, { selection }] };
  return item;
}

export function showFindingsView(server: Server, findings: Findings): Disposable {
  const changed = new EventEmitter<void>();
  const view = window.createTreeView<TreeItem>("torchport.findings", {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (item) => item,
      getChildren: (item) => (item instanceof Group ? item.children(item) : classes(findings.all)),
    },
  });
  let shown = "";
  const updates = findings.onDidChange(() => {
    const { all } = findings;
    // Chooses what the view says while it is empty.
    const state = server.failure ? "failed" : findings.status && "ready";
    void commands.executeCommand("setContext", "torchport.state", state);
    void commands.executeCommand("setContext", "torchport.hasFindings", all.length > 0);
    // A refresh redraws every row, under the pointer too.
    const current = JSON.stringify(all);
    if (current !== shown) {
      shown = current;
      changed.fire();
    }
  });
  return Disposable.from(updates, view, changed);
}
