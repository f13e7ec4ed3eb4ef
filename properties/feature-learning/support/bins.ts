import type { Picture } from '../../../src/index.ts';

export function isDistribution(masses: readonly number[]): boolean {
  return masses.every((mass) => mass >= 0) && Math.abs(masses.reduce((sum, mass) => sum + mass, 0) - 1) < 1e-9;
}

export function drawBins(masses: readonly number[], bound: number): Picture {
  return {
    title: 'The bins, and the most mass that may stay unseen',
    x: { label: 'bin' },
    y: { label: 'mass' },
    layers: [
      { mark: 'bars', data: masses.map((mass, bin) => ({ x: bin + 1, y: mass })) },
      { mark: 'rule', y: bound, label: 'α' },
    ],
  };
}
