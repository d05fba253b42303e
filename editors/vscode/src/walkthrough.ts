import { setTimeout } from "node:timers/promises";
import { commands } from "vscode";

const DELAY_MS = 500;

type Milestone = "serverFound" | "learned" | "checking" | "reviewed";
const reached = new Map<Milestone, boolean>();

export function mark(milestone: Milestone, done = true): void {
  if (reached.get(milestone) !== done) void commands.executeCommand("setContext", `anonLsp.${milestone}`, done);
  reached.set(milestone, done);
}

/** VS Code reads the extensions' walkthroughs only when it first opens one, and that time shows its own. */
export async function openWalkthrough(id: string): Promise<void> {
  await commands.executeCommand("workbench.action.openWalkthrough", id);
  await setTimeout(DELAY_MS);
  await commands.executeCommand("workbench.action.openWalkthrough", id);
  // A step is ticked only by a change that the walkthrough has seen.
  for (const [milestone, done] of reached) {
    await commands.executeCommand("setContext", `anonLsp.${milestone}`, false);
    await commands.executeCommand("setContext", `anonLsp.${milestone}`, done);
  }
}
