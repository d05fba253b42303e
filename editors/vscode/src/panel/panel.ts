/** The extension's side of the panel. page.ts draws it. */

import { basename } from "node:path";
import { commands, Range, Uri, type WebviewView, type WebviewViewProvider, window } from "vscode";
import type { Drafts } from "../drafts";
import { findProgram, HOW_TO_INSTALL } from "../program";
import type { Summary } from "../protocol";
import type { Server } from "../server";
import { BUTTON_COMMANDS, type PanelRequest, type PanelState } from "./messages";

export class Panel implements WebviewViewProvider {
  private view?: WebviewView;
  private latest = 0;

  constructor(
    private readonly home: Uri,
    private readonly drafts: Drafts,
    private readonly server: Server,
  ) {
    drafts.onDidChange(() => this.redraw());
  }

  resolveWebviewView(view: WebviewView): void {
    this.view = view;
    const { webview } = view;
    const address = (path: string) => webview.asWebviewUri(Uri.joinPath(this.home, path));
    webview.options = { enableScripts: true, localResourceRoots: [this.home] };
    webview.onDidReceiveMessage((request: PanelRequest) => this.answer(request));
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
      await commands.executeCommand(`anonLsp.${request.command}`);
    } else if ("reveal" in request && draft) {
      const { start, end } = request.reveal;
      const selection = new Range(start.line, start.character, end.line, end.character);
      await window.showTextDocument(draft, { selection });
    }
    await this.redraw();
  }

  private async redraw(): Promise<void> {
    if (!this.view?.visible) return;
    const number = ++this.latest;
    const state = await this.state();
    if (number === this.latest) await this.view?.webview.postMessage(state);
  }

  private async state(): Promise<PanelState> {
    const draft = this.drafts.current;
    const status = draft && this.drafts.status(draft);
    if (!status && !findProgram()) return { stage: "no-program", advice: HOW_TO_INSTALL };
    if (!draft) return { stage: "no-draft" };
    const name = basename(draft.fileName);
    if (!status) return { stage: "off", name };
    const summary = await this.server.execute<Summary>("summary", status.uri).catch(() => status);
    return { stage: "on", name, summary, history: this.drafts.history(draft) };
  }
}
