import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createPieces, drawSample } from '../../../oracles/cluster/shapes.ts';
import { createRng } from '../../../src/index.ts';
import { clusterBeta, findClusters } from '../../../src/learners/cluster/index.ts';
import { lemma9WithoutSampleSize } from './lemma-9.ts';
import { isClusterWorld } from './world.ts';
import { createGapWorlds } from './worlds.ts';

const worlds = await fc.sample(createGapWorlds('printed'), { seed: 1, numRuns: 400 });
const sampleClusters = ({ shapes, m_u, s }) =>
  findClusters(drawSample(createPieces(shapes), m_u, createRng(1)), { s, radius: 'printed' });
const isNonSeparable = (kind) => (world) =>
  kind in world.shapes[0] && sampleClusters(world).passed && clusterBeta(sampleClusters(world)).beta > 0.05;

it.each([
  ['rings that no line separates', isNonSeparable('ring')],
  ['hooks that no line separates', isNonSeparable('chain')],
  ['rare clusters', ({ shapes }) => shapes.some(({ mass }) => mass < 1e-4)],
  ['clusters that share a cube', (world) => sampleClusters(world).k > sampleClusters(world).cubes.count],
  ['boxes', ({ shapes }) => shapes.some((shape) => 'box' in shape)],
  ['a side whose inverse is no integer', ({ s }) => Math.abs(1 / s - Math.round(1 / s)) > 0.01],
])('includes %s', (_, predicate) => {
  expect(worlds.filter(predicate).length).toBeGreaterThan(5);
});

it('includes, for Lemma 9, worlds with n > 4·m_u whose clusters are not linearly separable', async () => {
  const sample = await fc.sample(lemma9WithoutSampleSize.worlds, { seed: 1, numRuns: 3000 });
  const highDimensional = sample.filter((world) => world.n > 4 * world.m_u && isClusterWorld(world));
  const nonSeparable = highDimensional.filter(({ shapes, m_u, s }) => {
    const clusters = findClusters(drawSample(createPieces(shapes), m_u, createRng(1)), { s });
    return clusters.passed && clusterBeta(clusters).beta > 0;
  });
  expect(nonSeparable.length).toBeGreaterThan(0);
});
