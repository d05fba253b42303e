/** The safe fixes as a before-and-after view. The fixed text stays in memory. */

import { commands, type Disposable, TabInputTextDiff, type TextDocument, Uri, window, workspace } from "vscode";
import type { Preview } from "./protocol";
import type { Server } from "./server";

const SCHEME = "anon-lsp-preview";
const APPLY = "Apply these changes";

export class FixPreview {
  private shown?: { draft: TextDocument; preview: Preview };
  private count = 0;

  constructor(private readonly server: Server) {}

  register(): Disposable {
    return workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: () => this.shown?.preview.text ?? "",
    });
  }

  async show(draft: TextDocument): Promise<void> {
    const preview = await this.server.execute<Preview | null>("previewFixes", draft.uri.toString());
    if (!preview) return;
    await this.close();
    this.shown = { draft, preview };
    const fixed = Uri.from({ scheme: SCHEME, path: draft.uri.path, query: String(++this.count) });
    await commands.executeCommand("vscode.diff", draft.uri, fixed, "Your draft ↔ With safe fixes");
    const effect = `Red is your text, and green is what would replace it. Afterwards: ${preview.headline.toLowerCase().replace(":", ",")}.`;
    void window.showInformationMessage(effect, APPLY, "Cancel").then((choice) => {
      if (!choice || this.shown?.preview !== preview) return;
      void (choice === APPLY ? commands.executeCommand("anonLsp.applyPreview") : this.close());
    });
  }

  async apply(): Promise<void> {
    if (!this.shown) return;
    const { draft, preview } = this.shown;
    const edit = await (await this.server.client()).protocol2CodeConverter.asWorkspaceEdit(preview.edit);
    const editor = await window.showTextDocument(draft, { preview: false });
    await this.close();
    if (editor.document !== draft || draft.version !== preview.version) {
      throw new Error("The draft has changed since the preview, so nothing was applied. Preview it again.");
    }
    await workspace.applyEdit(edit);
  }

  private async close(): Promise<void> {
    this.shown = undefined;
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
    await window.tabGroups.close(
      tabs.filter(({ input }) => input instanceof TabInputTextDiff && input.modified.scheme === SCHEME),
    );
  }
}
