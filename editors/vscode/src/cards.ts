/** What the server is asking the writer about each draft: a step of the review, a preview, or rewrites. */

import { commands, Range, TextEditorRevealType, ThemeColor, Uri, window } from "vscode";
import type { Drafts } from "./drafts";
import { addModel } from "./models";
import type { Answer, Card, CardNews } from "./protocol";
import type { Server } from "./server";
import { mark } from "./walkthrough";

const HIGHLIGHT = window.createTextEditorDecorationType({
  backgroundColor: new ThemeColor("editor.findMatchHighlightBackground"),
});

export class Cards {
  private readonly cards = new Map<string, Card>();

  constructor(
    private readonly server: Server,
    private readonly drafts: Drafts,
  ) {
    server.onCard((news) => this.receive(news));
    drafts.onDidChange(() => {
      for (const uri of this.cards.keys()) if (!drafts.status(Uri.parse(uri))) this.cards.delete(uri);
      for (const editor of window.visibleTextEditors) editor.setDecorations(HIGHLIGHT, this.place(editor.document.uri));
    });
  }

  of(uri: Uri): Card | undefined {
    return this.cards.get(uri.toString());
  }

  async open(command: string, uri: Uri, ...args: unknown[]): Promise<void> {
    if (!this.drafts.status(uri)) await this.server.turnOn(uri);
    await this.server.execute(command, uri.toString(), ...args);
  }

  async answer(uri: Uri, answer: Answer): Promise<void> {
    const choice = this.of(uri)?.choices.find(({ name }) => name === answer.choice);
    if (choice?.needs === "model" && !(await addModel())) return;
    const copy = choice?.needs === "path" && (await window.showSaveDialog({ defaultUri: Uri.file(choice.given) }));
    if (copy === undefined) return;
    await this.server.execute("decide", uri.toString(), copy ? { ...answer, given: copy.fsPath } : answer);
    if (answer.choice !== "close") mark("reviewed");
    if (copy) {
      await commands.executeCommand("anonLsp.turnOn", copy);
    }
  }

  private receive({ uri, card, asked }: CardNews): void {
    if (card) this.cards.set(uri, card);
    else this.cards.delete(uri);
    this.drafts.refresh();
    if (!asked || !card) return;
    void commands.executeCommand("anonLsp.panel.focus");
    const [range] = this.place(Uri.parse(uri));
    const editor = window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri);
    if (range) editor?.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
  }

  private place(uri: Uri): Range[] {
    const range = this.of(uri)?.range;
    return range ? [new Range(range.start.line, range.start.character, range.end.line, range.end.character)] : [];
  }
}
