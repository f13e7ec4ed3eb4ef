import { Matrix } from 'ml-matrix';
import { computeRelaxedLoss } from '../../../oracles/autoencoders/matrices.ts';
import { computeMinPcaRisk } from '../../../oracles/autoencoders/risks.ts';
import { computeCartesianProduct } from '../../../oracles/cluster/shapes.ts';
import { calculation, catalogued } from '../../../src/index.ts';
import { lift } from '../../../src/learners/autoencoder/lift.ts';
import { LINEAR_ALGEBRA_ROUNDING } from '../support/rounding.ts';
import { createOnlineDescent } from '../support/sequences.ts';
import { sumTerms } from '../support/sums.ts';
import {
  computePrincipalProjector,
  computeRelaxedRisk,
  createTrainingWorlds,
  isTraining,
  type TrainingWorld,
} from '../support/training.ts';

/* Equations (13) to (17), the proof of Theorem 3.4, for the Frobenius loss, whose best projector h* is known. */

const LIMITS = { d: 3, points: 3, T: 4 };

function runDescent(world: TrainingWorld, atomIndices: number[]) {
  const learner = createOnlineDescent(world);
  const iterates: Matrix[] = [];
  let online = 0;
  for (const atom of atomIndices) {
    iterates.push(learner.iterate().clone());
    online += learner.step(world.points[atom]);
  }
  const meanIterate = iterates.reduce((sum, D) => Matrix.add(sum, D)).div(world.T);
  const probability = atomIndices.reduce((product, atom) => product * world.masses[atom], 1);
  return { probability, online, average: learner.average(), meanIterate };
}

type Run = ReturnType<typeof runDescent>;

/** One run for each sample of T draws that has positive probability. */
function enumerateRuns(world: TrainingWorld): Run[] {
  const atoms = [...world.masses.keys()].filter((atom) => world.masses[atom] > 0);
  return computeCartesianProduct(Array.from({ length: world.T }, () => atoms)).map((atomIndices) =>
    runDescent(world, atomIndices),
  );
}

const selectAllRuns = (runs: Run[]): Run[] => runs;

/** Keeps only the most probable sample, with probability 1. */
const selectMostProbableRun = (runs: Run[]): Run[] => [
  { ...runs.reduce((best, run) => (run.probability > best.probability ? run : best)), probability: 1 },
];

const createCalculation = (id: string, says: string, select: (runs: Run[]) => Run[], expected?: 'rejected') =>
  calculation({
    id,
    says,
    expected,
    worlds: createTrainingWorlds(LIMITS).map((world): TrainingWorld => ({ ...world, loss: 'frobenius' })),
    rounding: LINEAR_ALGEBRA_ROUNDING,
    domain: (world) =>
      isTraining(world) && world.loss === 'frobenius' && world.T <= LIMITS.T && world.points.length <= LIMITS.points,
    options: { numWorlds: 200 },
    prepare(world) {
      const runs = select(enumerateRuns(world));
      const mean = (integrand: (run: Run) => number): number =>
        sumTerms(runs, (run) => run.probability * integrand(run));
      const meanLoss = (D: Matrix): number =>
        sumTerms(world.points, (x, i) => world.masses[i] * computeRelaxedLoss(D, x, world.loss));
      return { world, mean, meanLoss, regret: (2 * world.d ** 2 * world.k) / Math.sqrt(world.T) };
    },
    lines: [
      ['E L_G(D̄)', ({ mean, world }) => mean(({ average }) => computeRelaxedRisk(world, average))],
      ['=', 'E l_x(D̄)', ({ mean, meanLoss }) => mean(({ average }) => meanLoss(average))],
      ['=', 'E l_x(Σ D_t / T)', ({ mean, meanLoss }) => mean(({ meanIterate }) => meanLoss(meanIterate))],
      ['<=', 'E Σ l_t(D_t) / T', ({ mean, world }) => mean(({ online }) => online / world.T)],
      [
        '<=',
        'E l_x(h*) + 2d²k/√T',
        ({ meanLoss, world, regret }) => meanLoss(computePrincipalProjector(world)) + regret,
      ],
      [
        '=',
        'min L_G(h) + 2d²k/√T',
        ({ world, regret }) =>
          computeMinPcaRisk({ ...world, points: world.points.map((x) => lift(x)) }, world.k) + regret,
      ],
    ],
  });

export const equation13Chain = createCalculation(
  'autoencoders/equations-13-17',
  'The chain that proves Theorem 3.4, with each line averaged over the training sample.',
  selectAllRuns,
);

export const equation13PathwiseChain = createCalculation(
  'autoencoders/equations-13-17/one-sample',
  'The same chain on a single training sample, with the mean over x alone.',
  selectMostProbableRun,
  'rejected',
);

const limits = `The Frobenius loss, d ≤ ${LIMITS.d}, up to ${LIMITS.points} atoms and T ≤ ${LIMITS.T}. Each mean is exact, over all samples.`;

export const equation13 = catalogued(equation13Chain.claim, {
  expected: 'held',
  title: 'Equations 13 to 17',
  role: 'printed',
  covers: [13, 14, 15, 16, 17].map((number) => `Equation ${number}`),
  limits,
  note: 'The expectation over the training sample, which (13) drops, is kept throughout, and h* is a minimiser.',
  faults: { 'no expectation over the training sample': equation13PathwiseChain.claim },
});

export const equation13Pathwise = catalogued(equation13PathwiseChain.claim, {
  expected: 'refuted',
  title: 'Equations 13 to 17, on one training sample',
  role: 'reading',
  covers: ['Equation 15'],
  limits,
  finding: {
    bites: 'proof-gap',
    text: 'From (13) on, the lines show only the mean over x. Step (15) can fail for a given training sample, and holds once that is averaged over too, as the remark after the proof intends.',
  },
});
