import { commands, window } from "vscode";

export class MissingProgram extends Error {}

/** A notification would make a link, even to a command, of text like [this](one). */
export function asText(message: string): string {
  return message.replaceAll("](", "] (").replace(/(?<![.:])\n\s*/g, ". ");
}

export async function reportingErrors(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    const offers = error instanceof MissingProgram ? ["Locate the program"] : [];
    void window
      .showErrorMessage(asText(error instanceof Error ? error.message : String(error)), ...offers)
      .then((choice) => choice && commands.executeCommand("anonLsp.locateServer"));
  }
}

/** Does not wait for the answer, which may never come. */
export function offer(message: string, actions: Record<string, () => unknown>): void {
  void window
    .showInformationMessage(asText(message), ...Object.keys(actions))
    .then((choice) => reportingErrors(() => choice && actions[choice]?.()));
}

export async function agreed(question: string, detail: string, answer: string): Promise<boolean> {
  return (await window.showWarningMessage(question, { modal: true, detail }, answer)) === answer;
}
