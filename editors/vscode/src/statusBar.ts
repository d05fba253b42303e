import { type Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";
import type { Drafts } from "./drafts";

export function createStatusBar(drafts: Drafts): Disposable {
  const item = window.createStatusBarItem("risk", StatusBarAlignment.Right, 1000);
  item.name = "anon-lsp";

  drafts.onDidChange(() => {
    const draft = drafts.current;
    if (!draft) return item.hide();
    const status = drafts.status(draft);
    const alarming =
      status?.verdict && (status.leaks || status.details || !(status.passes || status.verdict === "borderline"));
    item.text = status ? `$(eye) ${status.label}` : "$(eye-closed) Check my style";
    item.tooltip = status ? `${status.headline}. ${status.reason ?? ""}` : "anon-lsp is not checking this draft";
    item.command = status ? "anonLsp.panel.focus" : "anonLsp.turnOn";
    item.backgroundColor = alarming ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    item.show();
  });
  return item;
}
