// A room's standings, as the host describes them. See src/host/evening.hpp.

export interface Pairing {
  /** People's ids, or 0 for nobody. */
  first: number;
  second: number;
  winner: number;
  state: "pending" | "played" | "bye" | "walkover";
}

export interface Tournament {
  format: number;
  rounds: Pairing[][];
  table: { person: number; won: number; drawn: number; lost: number; points: number }[];
  over: boolean;
  champions: number[];
}

export interface PlayedRound {
  game: string;
  label: [string, string][];
  placings: { person: number; match: number; place: number; points: number; won: boolean; replay: string }[];
}

export interface Evening {
  id: string;
  finished: boolean;
  people: [number, { name: string; avatar: number }][];
  standings: { person: number; place: number; points: number; wins: number; rounds: number }[];
  rounds: PlayedRound[];
  awards: { game: string; figure: string; value: number; people: number[] }[];
  tournaments: Tournament[];
}

export type PastEvening = Omit<Evening, "rounds" | "tournaments"> & {
  saved_at: number;
  rounds: { game: string }[];
};
