/** What the server sends, as docs/protocol.md describes it. */

import type { Range, WorkspaceEdit } from "vscode-languageclient";

export interface Status {
  uri: string;
  version: number;
  on: boolean;
  settled: boolean;
  headline: string;
  label: string;
  verdict?: string;
  passes?: boolean;
  reason?: string;
  risk?: number | null;
  chance?: number;
  leaks?: number;
}

export interface Habit {
  name: string;
  present: number;
  target: number;
  crowd: [number, number];
  figures: string;
}

export interface Place {
  range: Range;
  text: string;
  advice: string;
}

export interface Forecast {
  changes: number;
  risk: number | null;
  headline: string;
}

export interface Summary extends Status {
  notes?: string[];
  forecast?: Forecast | null;
  habits?: Habit[];
  sentences?: Place[];
  leakFindings?: Place[];
}

export interface Preview extends Forecast {
  version: number;
  text: string;
  edit: WorkspaceEdit;
}
