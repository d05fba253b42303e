/** What passes between the extension and the panel's page. */

import type { Range } from "vscode-languageclient";
import type { Answer, Card, Entry, Stored, Summary } from "../protocol";

export type Stage =
  | { stage: "no-program"; advice: string }
  | { stage: "no-draft" }
  | { stage: "off"; name: string }
  | { stage: "on"; name: string; isDocument: boolean; summary: Summary; history: number[] }
  | { stage: "card"; name: string; card: Card };

export type PanelState = Stage & { stored?: Stored };

export const BUTTON_COMMANDS = [
  "turnOn",
  "turnOff",
  "openDraft",
  "learn",
  "addColleagues",
  "addPublished",
  "removeColleagues",
  "undoLearn",
  "allow",
  "review",
  "previewFixes",
  "openReport",
  "locateServer",
] as const;

export type PanelRequest =
  | { command: (typeof BUTTON_COMMANDS)[number]; given?: string }
  | { reveal: Range }
  | { answer: Answer }
  | { unlist: Entry }
  | { ready: true };
