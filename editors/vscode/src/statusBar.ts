// How much is left to port, and to what.
import { Disposable, l10n, StatusBarAlignment, ThemeColor, window, workspace } from "vscode";

import type { Finding, Findings } from "./findings";
import type { FixClass, Status } from "./protocol";
import type { Server } from "./server";

function summary(all: Finding[], { version, settingsFile }: Status): string {
  const count = (wanted: FixClass): number => all.filter(({ fix }) => fix === wanted).length;
  return [
    `torchport ${version}`,
    l10n.t("Safe to rewrite: {0}", count("safe")),
    l10n.t("To review: {0}", count("review")),
    l10n.t("To port by hand: {0}", count("none")),
    ...(settingsFile ? [l10n.t("Settings: {0}", workspace.asRelativePath(settingsFile))] : []),
  ].join("\n");
}

export function showStatusBar(server: Server, findings: Findings): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Left);
  item.name = "torchport";
  item.command = "torchport.showFindings";
  // A project that never used torch is left in peace.
  let hasSeenTorch = false;

  const updates = findings.onDidChange(() => {
    const { all, status } = findings;
    hasSeenTorch ||= all.length > 0;
    item.backgroundColor = server.failure
      ? new ThemeColor("statusBarItem.errorBackground")
      : undefined;
    if (server.failure) {
      item.text = "$(error) torchport";
      item.tooltip = server.failure;
      item.show();
    } else if (status && hasSeenTorch) {
      item.text =
        all.length > 0
          ? `$(arrow-swap) ${l10n.t("{0}: {1} left", status.targetTitle, all.length)}`
          : `$(check) ${l10n.t("{0}: nothing left", status.targetTitle)}`;
      item.tooltip = summary(all, status);
      item.show();
    } else {
      item.hide();
    }
  });
  return Disposable.from(updates, item);
}
