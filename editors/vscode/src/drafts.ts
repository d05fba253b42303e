/** Which drafts are checked, and how each stands. In memory only: a list of drafts is a trace too. */

import { isAbsolute, relative, sep } from "node:path";
import { EventEmitter, languages, type Tab, TabInputWebview, type TextDocument, Uri, window, workspace } from "vscode";
import { expandHome } from "./program";
import type { Status } from "./protocol";

const LANGUAGES = "markdown mdx plaintext latex tex typst asciidoc org restructuredtext html mail git-commit";
export const SELECTOR = ["file", "untitled"].flatMap((scheme) =>
  LANGUAGES.split(" ").map((language) => ({ scheme, language })),
);
export const REPORT_VIEW = "anonLsp.report";

/** The server reads such a file from the disk. */
export function isDocument(uri: Uri): boolean {
  return uri.scheme === "file" && /\.(docx|odt|rtf|pdf)$/i.test(uri.path);
}

function bufferOf(uri: Uri): TextDocument | undefined {
  return workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
}

export function uriOf(tab: Tab | undefined): Uri | undefined {
  const uri = (tab?.input as { uri?: unknown } | undefined)?.uri;
  return uri instanceof Uri ? uri : undefined;
}

function isDraft(uri: Uri): boolean {
  const buffer = bufferOf(uri);
  return isDocument(uri) || (buffer !== undefined && languages.match(SELECTOR, buffer) > 0);
}

export function urisInTabs(): Uri[] {
  return window.tabGroups.all.flatMap((group) => group.tabs.flatMap((tab) => uriOf(tab) ?? []));
}

export class Drafts {
  private readonly chosen = new Map<string, boolean>();
  private readonly statuses = new Map<string, Status>();
  private readonly risks = new Map<string, number[]>();
  private readonly changed = new EventEmitter<void>();
  private last?: Uri;
  readonly onDidChange = this.changed.event;

  /** The draft in front, which stays so while the writer looks at its report. Never another file's. */
  get current(): Uri | undefined {
    const tab = window.tabGroups.activeTabGroup.activeTab;
    const isReport = tab?.input instanceof TabInputWebview && tab.input.viewType.endsWith(REPORT_VIEW);
    // The walkthrough, the settings and an empty group have no input.
    if (tab?.input && !isReport) this.last = uriOf(tab);
    const isOpen = urisInTabs().some((uri) => uri.toString() === this.last?.toString());
    return this.last && isOpen && isDraft(this.last) ? this.last : undefined;
  }

  isOn(uri: Uri): boolean {
    return isDraft(uri) && (this.chosen.get(uri.toString()) ?? inDraftFolder(uri));
  }

  choose(uri: Uri, on: boolean): void {
    this.chosen.set(uri.toString(), on);
    this.refresh();
  }

  status(uri: Uri): Status | undefined {
    return this.statuses.get(uri.toString());
  }

  get checked(): Uri[] {
    return [...this.statuses.keys()].map((uri) => Uri.parse(uri));
  }

  /** The risk after each pause in this sitting. */
  history(uri: Uri): number[] {
    return this.risks.get(uri.toString()) ?? [];
  }

  record(status: Status): void {
    if (status.on) {
      this.statuses.set(status.uri, status);
      if (!this.chosen.has(status.uri)) this.chosen.set(status.uri, true);
    } else {
      this.statuses.delete(status.uri);
    }
    if (status.settled && typeof status.risk === "number") {
      const risks = this.risks.get(status.uri) ?? [];
      if (risks.at(-1) !== status.risk) this.risks.set(status.uri, [...risks, status.risk]);
    }
    this.refresh();
  }

  /** An old figure must not outlive the server that gave it. */
  forgetStatuses(): void {
    this.statuses.clear();
    this.refresh();
  }

  /** Risks against different profiles cannot be compared. */
  forgetHistories(): void {
    this.risks.clear();
  }

  forgetAll(): void {
    this.chosen.clear();
    this.forgetHistories();
    this.forgetStatuses();
  }

  refresh(): void {
    this.changed.fire();
  }
}

function inDraftFolder(uri: Uri): boolean {
  const folders = workspace.getConfiguration("anonLsp").get<string[]>("draftFolders", []);
  return folders.map(expandHome).some((folder) => {
    const path = relative(folder, uri.fsPath);
    return uri.scheme === "file" && isAbsolute(folder) && !isAbsolute(path) && path.split(sep)[0] !== "..";
  });
}
