// Phrases that several parts of the interface use.
import { l10n } from "vscode";

export function uses(count: number): string {
  return count === 1 ? l10n.t("1 use") : l10n.t("{0} uses", count);
}

export function files(count: number): string {
  return count === 1 ? l10n.t("1 file") : l10n.t("{0} files", count);
}

// A notification makes a link of [text](command:...), even in a file's name, and has no escape.
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}
