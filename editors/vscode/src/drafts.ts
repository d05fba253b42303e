/** Which drafts are checked, and how each stands. In memory only: a list of drafts is a trace too. */

import { isAbsolute, relative, sep } from "node:path";
import { commands, EventEmitter, languages, type TextDocument, window, workspace } from "vscode";
import { expandHome } from "./program";
import type { Status } from "./protocol";

const LANGUAGES = ["markdown", "plaintext", "latex", "tex", "org", "restructuredtext", "html", "mail", "git-commit"];
export const SELECTOR = ["file", "untitled"].flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language })));

export function isProse(document: TextDocument): boolean {
  return languages.match(SELECTOR, document) > 0;
}

export class Drafts {
  private readonly chosen = new Map<string, boolean>();
  private readonly statuses = new Map<string, Status>();
  private readonly risks = new Map<string, number[]>();
  private readonly changed = new EventEmitter<void>();
  private last?: TextDocument;
  readonly onDidChange = this.changed.event;

  /** The draft in front, which stays so while the writer looks at its preview or its report. */
  get current(): TextDocument | undefined {
    const active = window.activeTextEditor?.document;
    if (active && ["file", "untitled"].includes(active.uri.scheme)) this.last = active;
    return this.last && !this.last.isClosed && isProse(this.last) ? this.last : undefined;
  }

  isOn(document: TextDocument): boolean {
    return isProse(document) && (this.chosen.get(document.uri.toString()) ?? inDraftFolder(document));
  }

  choose(document: TextDocument, on: boolean): void {
    this.chosen.set(document.uri.toString(), on);
    this.refresh();
  }

  status(document: TextDocument): Status | undefined {
    return this.statuses.get(document.uri.toString());
  }

  /** The risk after each pause in this sitting. */
  history(document: TextDocument): number[] {
    return this.risks.get(document.uri.toString()) ?? [];
  }

  record(status: Status): void {
    if (status.on) {
      this.statuses.set(status.uri, status);
      if (!this.chosen.has(status.uri)) this.chosen.set(status.uri, true);
      void commands.executeCommand("setContext", "anonLsp.checking", true);
    } else {
      this.statuses.delete(status.uri);
    }
    if (status.settled && typeof status.risk === "number") {
      const risks = this.risks.get(status.uri) ?? [];
      if (risks.at(-1) !== status.risk) this.risks.set(status.uri, [...risks, status.risk]);
      void commands.executeCommand("setContext", "anonLsp.learned", true);
    }
    this.refresh();
  }

  /** An old figure must not outlive the server that gave it. */
  forgetStatuses(): void {
    this.statuses.clear();
    this.refresh();
  }

  refresh(): void {
    this.changed.fire();
  }
}

function inDraftFolder(document: TextDocument): boolean {
  const folders = workspace.getConfiguration("anonLsp").get<string[]>("draftFolders", []);
  return folders.map(expandHome).some((folder) => {
    const path = relative(folder, document.uri.fsPath);
    return document.uri.scheme === "file" && isAbsolute(folder) && !isAbsolute(path) && path.split(sep)[0] !== "..";
  });
}
