// A diagnostic's code links to a heading in a Markdown file, which VS Code would open as source.
import { commands, Uri } from "vscode";

const EXPLANATION = /^file:.*\/categories(\.zh)?\.md#[a-z-]+$/;

export function withCategoryLinks(address: string): Uri {
  if (!EXPLANATION.test(address)) {
    return Uri.parse(address);
  }
  // The query is decoded once more than it is encoded, so the address travels without any "%".
  const query = JSON.stringify([Buffer.from(address).toString("base64url")]);
  return Uri.from({ scheme: "command", path: "torchport.showCategory", query });
}

export async function showCategory(packed: string): Promise<void> {
  const address = Uri.parse(Buffer.from(packed, "base64url").toString());
  await commands.executeCommand("markdown.showPreviewToSide", address);
}
