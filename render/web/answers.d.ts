// The API's answers, as far as the page reads them. docs/server.md describes them.

export interface Coordinate {
  lat: number;
  lon: number;
}

export interface Index {
  paths: Record<string, string[]>;
  options: Record<string, { help: string; default: string | null }>;
  settings: Record<string, string>;
}

export type Segment = [lat: number, lon: number, lat: number, lon: number, colour: string];

export interface Network {
  feeds: { name: string; first_date: string | null; last_date: string | null }[];
  time_zone: string;
  credit: string;
  tiles: string | null;
  opening: Record<string, string | string[]>;
  colours: { land: string; ink: string };
  stops: [lat: number, lon: number, name: string][];
  lines: Record<"street" | "tram" | "rail", Segment[]>;
  landmarks: [lat: number, lon: number, name: string, merit: number][];
}

export interface Found extends Coordinate {
  name: string;
  feed: string;
  place: string;
}

export interface Messages {
  time: string;
  assumptions: string;
  warnings: { name: string; message: string }[];
}

export interface Raster {
  west: number;
  north: number;
  step: number;
  width: number;
  height: number;
  /** From the bytes after the JSON. */
  seconds: Float32Array;
}

export interface Surface extends Messages {
  place: { name: string; at: [lat: number, lon: number][] };
  title: string;
  subtitle: string;
  bands: { minutes: number; clock: string; colour: string }[];
  limit_seconds: number;
  seconds_per_m: number;
  cones?: { radius_m: number; seconds: (number | null)[] };
  raster?: Raster;
}

export interface Waypoint extends Coordinate {
  name: string;
  time: string;
  stop_id?: string;
}

export interface Leg {
  journey: number;
  kind: "walk" | "wait" | "ride" | "stay_seated";
  seconds: number;
  from: Waypoint;
  to: Waypoint;
  mode?: string;
  route_short_name?: string;
  route_long_name?: string;
  route_color?: string | null;
  headsign?: string;
  stops_between?: Waypoint[];
}

export interface Feature {
  properties: Leg;
  geometry:
    | { type: "Point"; coordinates: number[] }
    | { type: "LineString"; coordinates: number[][] }
    | { type: "MultiLineString"; coordinates: number[][][] };
}

export interface Route extends Messages {
  features: Feature[];
}
