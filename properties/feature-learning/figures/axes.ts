import type { Picture } from '../../../src/index.ts';

/** The axes of the input space. The plane has no domains, so that a picture with a grid is cropped to its data. */
export function createAxes(n: number): Pick<Picture, 'x' | 'y' | 'square'> {
  if (n > 1) return { square: true, x: { label: 'x₁' }, y: { label: 'x₂' } };
  return { x: { label: 'x', domain: [0, 1] }, y: { label: '', domain: [0, 1] } };
}
