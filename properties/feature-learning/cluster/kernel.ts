import { createKernelByBruteForce } from '../../../oracles/cluster/brute-force.ts';
import { amend, entry, statement } from '../../../src/index.ts';
import { clusterKernel, oneHotMap, type Radius } from '../../../src/learners/cluster/index.ts';
import { createClusterExperiment, type Measure } from './experiment.ts';
import { GRID_PREMISES, PRINTED_RADIUS, REPAIRED_RADIUS } from './world.ts';
import { COVERAGE_LIMITS, createCoverageWorlds } from './worlds.ts';

export const kernelStatement = statement({
  id: 'feature-learning/kernel',
  says: 'The kernel of Supplement E.1 is the inner product of the one-hot codes.',
  parameters: ['n', 's', 'gamma'],
  quantities: { passed: ['unlabeled'], pairs_that_differ: ['unlabeled'] },
  premises: [...GRID_PREMISES, PRINTED_RADIUS, 'passed == 1'],
  conclusions: ['pairs_that_differ <= 0'],
});

export const kernelRepairedStatement = amend(kernelStatement, {
  id: 'feature-learning/kernel/repaired',
  premises: [...GRID_PREMISES, REPAIRED_RADIUS, 'passed == 1'],
});

const PROBE_COUNT = 6;

/**
 * Compares the inner product with the paper's kernel and with `clusterKernel`, on points of the support (sampled or
 * not) and one uniform point.
 */
const measure: Measure = ({ world, truth, unlabeled, clusters, rng }) => {
  const supported = rng.shuffle(truth.fragments).slice(0, PROBE_COUNT);
  const probes = [...supported.map(({ point }) => point), Array.from({ length: world.n }, () => rng())];
  const codes = probes.map(oneHotMap(clusters));
  const [referenceKernel, libraryKernel] = [
    createKernelByBruteForce(unlabeled.points, world.s),
    clusterKernel(clusters),
  ];
  let mismatchCount = 0;
  for (const [i, a] of probes.entries()) {
    for (const [j, b] of probes.slice(0, i + 1).entries()) {
      const innerProduct = codes[i].reduce((sum, value, index) => sum + value * codes[j][index], 0);
      if (referenceKernel(a, b) !== innerProduct || libraryKernel(a, b) !== innerProduct) mismatchCount++;
    }
  }
  return { pairs_that_differ: mismatchCount };
};

const createExperiment = (radius: Radius) => createClusterExperiment(radius, createCoverageWorlds(radius), measure);
const limits = `${COVERAGE_LIMITS} Each trial compares all pairs among ${PROBE_COUNT + 1} points.`;

export const kernel = entry(kernelStatement, createExperiment('printed'), {
  expected: 'refuted',
  title: 'The kernel of Supplement E.1',
  role: 'printed',
  limits,
  finding: {
    bites: 'ordinary',
    text: 'The kernel joins points within s√n, but Algorithm 2 joins them within s/√n. For n ≥ 2, two sample points between those distances apart have kernel 1, while their inner product can be 0.',
  },
});

export const kernelRepaired = entry(kernelRepairedStatement, createExperiment('repaired'), {
  expected: 'held',
  title: 'The kernel of Supplement E.1, repaired',
  role: 'repaired',
  limits,
  note: 'Algorithm 2 uses γ = s√n, as the kernel does.',
  faults: { 'codes learned with the printed radius': { measure: createExperiment('printed').measure } },
});
