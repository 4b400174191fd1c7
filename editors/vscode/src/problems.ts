// The client library keeps a closed file's diagnostics, but forgets to ask about them again. Those
// of a file that is then deleted, or is not the workspace's to report, would stay for ever.
import { languages } from "vscode";
import type { vsdiag } from "vscode-languageclient/node";

/** Adds each file that shows our diagnostics, under an id that makes the server report it anew. */
export function withForgottenFiles(known: vsdiag.PreviousResultId[]): vsdiag.PreviousResultId[] {
  const names = new Set(known.map(({ uri }) => String(uri)));
  const forgotten = languages
    .getDiagnostics()
    .filter(([uri]) => uri.scheme === "file" && !names.has(String(uri)))
    .filter(([, diagnostics]) => diagnostics.some(({ source }) => source === "torchport"));
  return [...known, ...forgotten.map(([uri]) => ({ uri, value: "-1" }))];
}
