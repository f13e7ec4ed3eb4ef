import { Matrix } from 'ml-matrix';
import {
  computeRowProjector,
  computeSingularValues,
  computeTraceNorm,
} from '../../../oracles/autoencoders/matrices.ts';
import { amend, type Experiment, entry, statement } from '../../../src/index.ts';
import { renameMeasurements, renameQuantities } from '../../variants.ts';
import { areFactors, createFactorWorlds, type Factors, MAP_LIMITS, multiplyFactors } from '../support/maps.ts';

export const containment = statement({
  id: 'autoencoders/containment',
  says: 'The bound |D|_* ≤ k relaxes the class {BA}: every product BA through a code of k numbers has trace norm at most k.',
  parameters: ['k'],
  quantities: { trace_norm: [] },
  integers: ['k'],
  premises: ['k >= 1'],
  conclusions: ['trace_norm <= k'],
});

export const containmentRepaired = amend(containment, {
  id: 'autoencoders/containment/repaired',
  says: 'The trace norm of BA is at most k times its operator norm, so the ball holds every BA that stretches nothing.',
  quantities: { operator_norm: [] },
  conclusions: ['trace_norm <= k * operator_norm'],
});

export const containmentOfProjectors = amend(containment, {
  id: 'autoencoders/containment/projectors',
  says: 'The ball contains the class as first defined, where B = A⁺.',
});

function createExperiment(buildMatrix: (world: Factors) => Matrix): Experiment<Factors> {
  return {
    worlds: createFactorWorlds(),
    domain: areFactors,
    measure(world) {
      const D = buildMatrix(world);
      return { trace_norm: computeTraceNorm(D), operator_norm: computeSingularValues(D)[0] };
    },
    options: { repeats: 1, numWorlds: 1500 },
  };
}

const sharedMetadata = { covers: ['Theorem 3.2'], limits: `${MAP_LIMITS}.` };

export const printed = entry(containment, createExperiment(multiplyFactors), {
  ...sharedMetadata,
  expected: 'refuted',
  title: 'The relaxation contains every product BA',
  role: 'reading',
  note: 'H is the class {BA}, as the notes redefine it just before they call the bound on the trace norm "a further relaxation".',
  finding: {
    bites: 'ordinary',
    text:
      'The notes call the bound on the trace norm "a further relaxation" of the class {BA}, but a free B can make the ' +
      'trace norm of BA as large as one likes. The ball does contain the class as first defined, with B = A⁺, which is ' +
      'all that the roadmap for Theorem 3.2 asks.',
  },
});

export const repaired = entry(containmentRepaired, createExperiment(multiplyFactors), {
  ...sharedMetadata,
  expected: 'held',
  title: 'The relaxation contains every product BA, repaired',
  role: 'repaired',
  faults: { 'the root of k': { conclusions: ['trace_norm <= sqrt(k) * operator_norm'] } },
});

const projectorNames = { trace_norm: 'projector_trace_norm' };

export const projectors = entry(
  renameQuantities(containmentOfProjectors, projectorNames),
  renameMeasurements(
    createExperiment(({ A }) => computeRowProjector(new Matrix(A))),
    projectorNames,
  ),
  {
    ...sharedMetadata,
    expected: 'held',
    title: 'The relaxation contains the projectors',
    role: 'printed',
    faults: {
      'the transpose for the inverse': {
        measure: renameMeasurements(
          createExperiment(({ A }) => new Matrix(A).transpose().mmul(new Matrix(A))),
          projectorNames,
        ).measure,
      },
    },
  },
);
