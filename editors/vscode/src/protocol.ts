// What the server offers beyond LSP: see docs/server.md.
import {
  type MarkupContent,
  NotificationType0,
  type Range,
  RequestType,
} from "vscode-languageclient/node";

export type FixClass = "safe" | "review" | "none";

export interface FileFindings {
  uri: string;
  diagnostics: {
    range: Range;
    code: string;
    message: string;
    data?: { api?: string | null; fix?: FixClass | null };
  }[];
}

export interface Status {
  version: string;
  target: string;
  targetTitle: string;
  language: string;
  style: string;
  settingsFile: string | null;
}

export interface Match {
  api: string;
  to: string | null;
  category: string;
}

export interface WorkspacePort {
  fixed: number;
  files: { uri: string; isNew: boolean }[];
  skipped: { uri: string; reason: string }[];
}

export interface WorkspacePreview extends WorkspacePort {
  id: unknown;
  files: { uri: string; isNew: boolean; text: string }[];
}

export const FINDINGS = new RequestType<{ uri?: string }, FileFindings[], void>(
  "torchport/findings",
);
export const STATUS = new RequestType<{ uri?: string }, Status, void>("torchport/status");
export const SEARCH = new RequestType<{ query: string; limit: number }, Match[], void>(
  "torchport/search",
);
export const EXPLAIN = new RequestType<{ api: string }, MarkupContent | null, void>(
  "torchport/explain",
);
export const FINDINGS_CHANGED = new NotificationType0("torchport/findingsChanged");
