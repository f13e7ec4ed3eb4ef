import type { Rng } from '../random/rng.ts';

/** A drawing as plain data, so that a claim needs no plotting code. Items of one `series` share a colour and shape. */
export interface Picture {
  title?: string;
  x?: Axis;
  y?: Axis;
  /** Draws both axes to one scale, for geometry. */
  square?: boolean;
  layers: Layer[];
}

export interface Axis {
  label?: string;
  log?: boolean;
  domain?: [number, number];
}

export type Layer =
  | { mark: 'bars'; data: { x: string | number; y: number; series?: string }[] }
  | { mark: 'points'; data: { x: number; y: number; series?: string; weight?: number }[] }
  | { mark: 'line'; data: { x: number; y: number; series?: string }[]; dashed?: boolean }
  | { mark: 'boxes'; data: { x1: number; y1: number; x2: number; y2: number; series?: string }[] }
  | { mark: 'rule'; x?: number; y?: number; label?: string }
  /** The cubes of this side in the unit square. */
  | { mark: 'grid'; side: number };

/** Pictures that belong to no single claim, such as a paper's figure. The audit's report draws them. */
export interface Figure {
  tag: 'whp.figure';
  /** An audit that selects this id, or one above it, draws the figure. */
  id: string;
  title: string;
  caption: string;
  draw(rng: Rng): Picture[];
}

export function figure(fields: Omit<Figure, 'tag'>): Figure {
  return { tag: 'whp.figure', ...fields };
}
