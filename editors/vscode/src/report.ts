/** The one report page. It is shown from memory, with scripts off, so that no file holds the draft. */

import { basename } from "node:path";
import { CancellationTokenSource, ColorThemeKind, type Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import { type Drafts, REPORT_VIEW } from "./drafts";
import type { Status } from "./protocol";
import type { Server } from "./server";

// VS Code gives these its own colours, whatever the page's background is.
const RESET = "<style>code, blockquote, kbd { color: inherit; background: none; }</style>";
const REDRAWING = "<p>The draft has changed. The report is drawn again when you pause…</p>";

/** The page would follow the system's theme, and not the editor's. */
function themed(page: string): string {
  const dark = [ColorThemeKind.Dark, ColorThemeKind.HighContrast].includes(window.activeColorTheme.kind);
  return page
    .replace("screen and (prefers-color-scheme: dark)", dark ? "screen" : "not all")
    .replace("<style>", `${RESET}<style>`);
}

export class Report {
  private shown?: { panel: WebviewPanel; uri: Uri };
  private drawnFor?: Status;
  private drawing?: CancellationTokenSource;
  private page = "";

  constructor(
    private readonly server: Server,
    private readonly drafts: Drafts,
  ) {
    drafts.onDidChange(() => this.follow());
    window.onDidChangeActiveColorTheme(() => this.put(this.page));
  }

  async show(uri: Uri): Promise<void> {
    if (!this.drafts.status(uri)) await this.server.turnOn(uri);
    this.shown = { panel: this.shown?.panel ?? this.create(), uri };
    this.shown.panel.title = `Report on ${basename(uri.path)}`;
    this.shown.panel.reveal();
    this.drawnFor = undefined;
    this.put("<p>Drawing the report…</p>");
    this.follow();
  }

  private create(): WebviewPanel {
    const panel = window.createWebviewPanel(REPORT_VIEW, "Report", ViewColumn.Beside, { localResourceRoots: [] });
    panel.onDidChangeViewState(() => this.follow());
    panel.onDidDispose(() => {
      this.drawing?.cancel();
      this.shown = undefined;
      this.page = "";
    });
    return panel;
  }

  private follow(): void {
    if (!this.shown) return;
    const { panel, uri } = this.shown;
    const status = this.drafts.status(uri);
    if (!status && (this.drawnFor || !this.drafts.isOn(uri))) return void panel.dispose();
    if (status === this.drawnFor) return;
    this.drawing?.cancel();
    if (this.drawnFor) this.put(REDRAWING);
    if (!status?.settled || !panel.visible) return;
    this.drawnFor = status;
    this.drawing = new CancellationTokenSource();
    const { token } = this.drawing;
    const unlessCancelled = (page: string) => token.isCancellationRequested || this.put(page);
    this.server
      .cancellable<string>(token, "reportPage", uri.toString())
      .then(unlessCancelled, () => unlessCancelled("<p>There is no report. The anon-lsp panel says why.</p>"));
  }

  private put(page: string): void {
    this.page = page;
    if (this.shown) this.shown.panel.webview.html = themed(page);
  }
}
