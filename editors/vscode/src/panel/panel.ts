/** The extension's side of the panel. page.ts draws it. */

import { basename } from "node:path";
import { commands, Range, Uri, type WebviewView, type WebviewViewProvider, window } from "vscode";
import type { Cards } from "../cards";
import { type Drafts, isDocument } from "../drafts";
import type { Keeping } from "../keeping";
import { reportingErrors } from "../notices";
import { findProgram, HOW_TO_INSTALL } from "../program";
import type { Stored, Summary } from "../protocol";
import type { Server } from "../server";
import { mark } from "../walkthrough";
import { BUTTON_COMMANDS, type PanelRequest, type Stage } from "./messages";

export class Panel implements WebviewViewProvider {
  private view?: WebviewView;
  private stored?: Stored;
  private latest = 0;

  constructor(
    private readonly home: Uri,
    private readonly drafts: Drafts,
    private readonly server: Server,
    private readonly cards: Cards,
    private readonly keeping: Keeping,
  ) {
    drafts.onDidChange(() => this.redraw());
  }

  resolveWebviewView(view: WebviewView): void {
    this.view = view;
    const { webview } = view;
    const address = (path: string) => webview.asWebviewUri(Uri.joinPath(this.home, path));
    webview.options = { enableScripts: true, localResourceRoots: [this.home] };
    webview.onDidReceiveMessage((request: PanelRequest) => reportingErrors(() => this.answer(request)));
    view.onDidDispose(() => {
      this.view = undefined;
    });
    webview.html = `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}">
      <link rel="stylesheet" href="${address("media/panel.css")}"></head>
      <body><main></main><script src="${address("dist/panel.js")}"></script></body></html>`;
  }

  private async answer(request: PanelRequest): Promise<void> {
    const draft = this.drafts.current;
    if ("command" in request && BUTTON_COMMANDS.includes(request.command)) {
      await commands.executeCommand(`anonLsp.${request.command}`, request.given);
    } else if ("unlist" in request) {
      await this.keeping.unlist(request.unlist);
    } else if ("answer" in request && draft) {
      await this.cards.answer(draft, request.answer);
    } else if ("reveal" in request && draft && !isDocument(draft)) {
      const { start, end } = request.reveal;
      const selection = new Range(start.line, start.character, end.line, end.character);
      await window.showTextDocument(draft, { selection });
    }
    await this.redraw();
  }

  private async redraw(): Promise<void> {
    if (!this.view?.visible) return;
    const number = ++this.latest;
    const stage = await this.stage();
    const draw = () => number === this.latest && this.view?.webview.postMessage({ ...stage, stored: this.stored });
    await draw();
    if (stage.stage === "no-program" || stage.stage === "card" || number !== this.latest) return;
    // This may have to wait for the profile to load. It never starts a server that the writer has not asked for.
    this.stored = this.server.started ? await this.keeping.stored().catch(() => undefined) : undefined;
    if (this.stored) mark("learned", this.stored.profile !== null);
    await draw();
  }

  private async stage(): Promise<Stage> {
    const draft = this.drafts.current;
    const status = draft && this.drafts.status(draft);
    if (!status && !findProgram()) return { stage: "no-program", advice: HOW_TO_INSTALL };
    if (!draft) return { stage: "no-draft" };
    const name = basename(draft.path);
    if (!status) return { stage: "off", name };
    const card = this.cards.of(draft);
    if (card) return { stage: "card", name, card };
    const summary = await this.server.execute<Summary>("summary", status.uri).catch(() => status);
    return { stage: "on", name, isDocument: isDocument(draft), summary, history: this.drafts.history(draft) };
  }
}
