import { amend, type Claim, entry, statement } from '../../../src/index.ts';
import { functions, printedManifold, repairedManifold } from '../../../src/learners/bounds/formulas.ts';
import { MANIFOLD_SYMBOLS } from '../symbols.ts';
import { computeExactFailureRate, createLabeledExperiment, labeledFaults } from './labeled-experiment.ts';
import { labeledPremises, limits, type World } from './worlds.ts';

export const lemma17 = statement({
  id: 'feature-learning/lemma-17',
  says:
    'If close points mostly share labels (R_B) and points with close features are mostly close (R_C), then ' +
    '1-nearest-neighbour on the feature has risk at most ε_max.',
  parameters: ['n', 's', 'gamma', 'j', 'delta', 'eps_B', 'm_u', 'm_l'],
  quantities: { passed: ['unlabeled'], R_B: ['unlabeled'], R_C: ['unlabeled'], R_hZ: ['unlabeled', 'labeled'] },
  integers: ['n', 'j', 'm_u', 'm_l', 'passed'],
  where: printedManifold,
  functions,
  premises: [...labeledPremises, 'passed == 1', 'R_B <= eps_B', 'R_C <= eps_C'],
  conclusions: ['R_hZ <= eps_max'],
  failure: 'delta / 3',
  informative: 'eps_max < 1',
});

export const lemma17Repaired = amend(lemma17, { id: 'feature-learning/lemma-17/repaired', where: repairedManifold });

const exactRate = (world: World): number | undefined => computeExactFailureRate(printed, world);

export const printed: Claim<World> = entry(
  lemma17,
  { ...createLabeledExperiment('printed'), exactRate },
  {
    expected: 'refuted',
    title: 'Lemma 17',
    role: 'printed',
    symbols: MANIFOLD_SYMBOLS,
    covers: ['Lemma 17'],
    limits,
    note: 'ε_C is that of Lemma 16. Among equally near points, the label drawn more often wins, and 0 wins a draw.',
    map: { x: 'm_l', y: 'delta' },
    finding: {
      bites: 'corner',
      text:
        'The proof uses Lemma 10 with γ/(js) bins, a number that may be fractional or below 3, and leaves out the ' +
        'value that f takes off the curve. The bound can fail when γ is only a few times js, or less, ' +
        "and labels are very few. Figure 7's 66.7 bins are far from this.",
    },
  },
);

export const repaired = entry(lemma17Repaired, createLabeledExperiment('repaired'), {
  expected: 'held',
  title: 'Lemma 17, repaired',
  role: 'repaired',
  covers: ['Lemma 17'],
  limits,
  note: 'The bins are rounded up, the value off the curve is one more, and there are at least 3, as Lemma 10 needs.',
  faults: labeledFaults,
});
