// A port edits the helper module in the background, where it is easily left unsaved.
import * as path from "node:path";
import { l10n, type TextDocument, window, workspace } from "vscode";

import { withoutLinks } from "./words";

const MODULE = "torchport_helpers";

function canImport(importer: TextDocument, helpers: TextDocument): boolean {
  const folder = path.dirname(helpers.fileName);
  return (
    importer.fileName.startsWith(path.join(folder, path.sep)) && importer.getText().includes(MODULE)
  );
}

export async function saveHelpersOf(saved: TextDocument): Promise<void> {
  for (const document of workspace.textDocuments) {
    const isUnsavedHelper = document.isDirty && path.basename(document.fileName) === `${MODULE}.py`;
    if (isUnsavedHelper && document !== saved && canImport(saved, document)) {
      // save() also answers false when "Save All" got there first.
      const stillUnsaved = (): boolean => document.isDirty;
      if (!(await document.save()) && stillUnsaved()) {
        const message = l10n.t(
          "torchport could not save {0}, which the ported file imports.",
          document.fileName,
        );
        void window.showErrorMessage(withoutLinks(message));
      }
    }
  }
}
