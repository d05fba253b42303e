/** What the server sends, as docs/protocol.md describes it. */

import type { Range } from "vscode-languageclient";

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
  words?: number;
  leaks?: number;
  details?: number;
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
  detailFindings?: Place[];
  portrait?: string[];
  caveat?: string;
}

export interface Entry {
  key: string;
  label: string;
  text: string;
}

export interface Profile {
  writer: string;
  lineup: string;
  others: number;
  path: string | null;
  learned: string | null;
  hasPrevious: boolean;
  /** The extension's own note of the folder that it was learned from. */
  origin?: string;
}

export interface Stored {
  profile: Profile | null;
  lists: Entry[];
}

export type Piece = [text: string, mark: "" | "here" | "removed" | "added"];

export interface Choice {
  name: string;
  key: string;
  title: string;
  pieces: Piece[];
  needs: "" | "text" | "path" | "model";
  given: string;
}

export interface Card {
  id: number;
  standing: string;
  heading: string;
  sentence: Piece[];
  range: Range | null;
  lines: string[];
  busy: string;
  choices: Choice[];
  changes: { pieces: Piece[]; range: Range | null }[];
}

export interface CardNews {
  uri: string;
  card: Card | null;
  asked: boolean;
}

export interface Answer {
  card: number;
  choice: string;
  given?: string;
  without?: number[];
}
