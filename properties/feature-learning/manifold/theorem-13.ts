import { amend, type Claim, entry, statement } from '../../../src/index.ts';
import { functions, printedManifold, repairedManifold } from '../../../src/learners/bounds/formulas.ts';
import { MANIFOLD_SYMBOLS } from '../symbols.ts';
import { computeExactFailureRate, createLabeledExperiment, labeledFaults } from './labeled-experiment.ts';
import { labeledPremises, limits, type World } from './worlds.ts';

const passedPremises = [...labeledPremises, 'passed == 1'];
const assumption15 = 'implies(R_A <= eps_A, R_B <= eps_B)';

export const theorem13 = statement({
  id: 'feature-learning/theorem-13',
  says:
    'If Algorithm 3 passes and close points mostly share labels, then 1-nearest-neighbour on the distance along ' +
    'the curve has risk at most ε_max.',
  parameters: ['n', 's', 'gamma', 'j', 'delta', 'eps_B', 'm_u', 'm_l'],
  quantities: { passed: ['unlabeled'], R_A: [], R_B: ['unlabeled'], R_hZ: ['unlabeled', 'labeled'] },
  integers: ['n', 'j', 'm_u', 'm_l', 'passed'],
  where: printedManifold,
  functions,
  premises: [...passedPremises, assumption15],
  conclusions: ['R_hZ <= eps_max'],
  failure: 'delta',
  informative: 'eps_max < 1',
});

export const theorem13Repaired = amend(theorem13, {
  id: 'feature-learning/theorem-13/repaired',
  where: repairedManifold,
  premises: [...passedPremises, 'R_B <= eps_B'],
});

export const theorem13WithoutOutrightAgreement = amend(theorem13Repaired, {
  id: 'feature-learning/theorem-13/without-outright-agreement',
  premises: theorem13.premises,
});

export const theorem13WithoutWholeBins = amend(theorem13Repaired, {
  id: 'feature-learning/theorem-13/without-whole-bins',
  where: { bins: printedManifold.bins },
});

const covers = ['Theorem 13', 'Assumption 15'];

export const printed = entry(theorem13, createLabeledExperiment('printed'), {
  expected: 'refuted',
  title: 'Theorem 13',
  role: 'printed',
  symbols: MANIFOLD_SYMBOLS,
  covers,
  limits,
  note: 'Assumption 15 is a premise, checked in each trial with the r of that sample.',
  map: { x: 'm_l', y: 'm_u' },
  finding: {
    bites: 'ordinary',
    text:
      'The test can pass while R_A exceeds ε_A (see Lemma 14), and then Assumption 15 says nothing about the labels. ' +
      "At Figure 7's parameters, two atoms with coin-flip labels have risk 1/2 against a bound of 0.131. " +
      'Independently, the count of bins in Lemma 17 is too small when γ is very short.',
  },
});

export const repaired = entry(theorem13Repaired, createLabeledExperiment('repaired'), {
  expected: 'held',
  title: 'Theorem 13, repaired',
  role: 'repaired',
  covers,
  limits,
  note: 'R_B ≤ ε_B is assumed outright. The cubes, r and the bins are those of repaired Lemmas 14, 16 and 17.',
  faults: labeledFaults,
});

export const withoutOutrightAgreement = entry(theorem13WithoutOutrightAgreement, createLabeledExperiment('repaired'), {
  expected: 'refuted',
  title: 'Theorem 13, repaired but for Assumption 15',
  role: 'without-repair',
  covers,
  limits,
  note: 'Assumption 15 is the printed implication, with R_A over the printed class of curves.',
  finding: {
    bites: 'ordinary',
    text: 'Where R_A exceeds ε_A the labels may be anything, so no change to the bound can stand in for this repair.',
  },
});

const exactRate = (world: World): number | undefined => computeExactFailureRate(withoutWholeBins, world);

export const withoutWholeBins: Claim<World> = entry(
  theorem13WithoutWholeBins,
  { ...createLabeledExperiment('repaired'), exactRate },
  {
    expected: 'refuted',
    title: 'Theorem 13, repaired but for the count of bins',
    role: 'without-repair',
    covers,
    limits,
    note: 'There are γ/(js) bins, as printed.',
    finding: {
      bites: 'corner',
      text:
        'With less than one bin, α can be well below 1 for a single label. If that label comes from a light atom off ' +
        'the curve, the whole curve takes it.',
    },
  },
);
