/** What passes between the extension and the panel's page. */

import type { Range } from "vscode-languageclient";
import type { Summary } from "../protocol";

export type PanelState =
  | { stage: "no-program"; advice: string }
  | { stage: "no-draft" }
  | { stage: "off"; name: string }
  | { stage: "on"; name: string; summary: Summary; history: number[] };

export const BUTTON_COMMANDS = [
  "turnOn",
  "turnOff",
  "openDraft",
  "learn",
  "previewFixes",
  "openReport",
  "locateServer",
] as const;

export type PanelRequest = { command: (typeof BUTTON_COMMANDS)[number] } | { reveal: Range } | { ready: true };
