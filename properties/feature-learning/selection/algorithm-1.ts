import { amend, type Experiment, entry, statement } from '../../../src/index.ts';
import { readPoints, type WeightedPoints } from '../../../src/learners/points.ts';
import { type Bound, selectFeatureLearner, selectSmallestBound } from '../../../src/learners/selection/algorithm-1.ts';
import { DICTIONARY_SYMBOLS } from '../symbols.ts';
import {
  createDictionary,
  type DictionaryWorld,
  drawLearnerRisks,
  drawUnlabeled,
  isDictionaryWorld,
  limits,
  worlds,
} from './algorithm-1-dictionaries.ts';

export const algorithm1 = statement({
  id: 'feature-learning/algorithm-1',
  says:
    'If each bound in the dictionary fails with probability at most δ, then so does the bound that Algorithm 1 ' +
    'returns, for the learner that it returns.',
  parameters: ['delta'],
  quantities: { passed: ['unlabeled'], best_bound: ['unlabeled'], R_hZ: ['unlabeled', 'labeled'] },
  integers: ['passed'],
  premises: ['delta > 0', 'delta < 1', 'passed == 1'],
  conclusions: ['R_hZ <= best_bound'],
  failure: 'delta',
  informative: 'best_bound < 1',
});

export const algorithm1Repaired = amend(algorithm1, {
  id: 'feature-learning/algorithm-1/repaired',
  says:
    'If each of the N bounds that Algorithm 1 tries is computed with δ/N, then the bound that it returns fails with ' +
    'probability at most δ.',
  quantities: { split_bound: ['unlabeled'] },
  conclusions: ['R_hZ <= split_bound'],
  informative: 'split_bound < 1',
});

/** A learner's structure is its true risk, which only the measurement reads. */
type Choice = { riskAtMost: number; structure?: number } | undefined;
type Chooser = (sample: WeightedPoints, dictionary: Bound<number>[], delta: number) => Choice;

/** These bounds do not depend on the number of labels. */
const LABEL_COUNT = 1;

function createSelectionExperiment(
  choose: Chooser,
  boundName = 'split_bound',
): Experiment<DictionaryWorld, Bound<number>[]> {
  return {
    worlds,
    domain: isDictionaryWorld,
    picture: drawLearnerRisks,
    options: { numWorlds: 400 },
    prepare: createDictionary,
    measure(world, rng, dictionary) {
      const best = choose(readPoints(drawUnlabeled(world, rng)), dictionary, world.delta);
      return best ? { passed: 1, [boundName]: best.riskAtMost, R_hZ: best.structure } : { passed: 0 };
    },
  };
}

const chooseWithFullDelta: Chooser = (sample, dictionary, delta) =>
  selectSmallestBound(sample, dictionary, LABEL_COUNT, delta).best;

const chooseWithSplitDelta: Chooser = (sample, dictionary, delta) =>
  selectFeatureLearner(sample, { dictionary, labels: LABEL_COUNT, delta }).best;

const covers = ['Algorithm 1'];

export const printed = entry(algorithm1, createSelectionExperiment(chooseWithFullDelta, 'best_bound'), {
  expected: 'refuted',
  title: 'Algorithm 1, read as a guarantee',
  role: 'reading',
  symbols: DICTIONARY_SYMBOLS,
  covers,
  limits,
  note: 'The paper states no guarantee for Algorithm 1. This is the one that its parameter δ suggests.',
  finding: {
    bites: 'ordinary',
    text:
      'The paper offers Algorithm 1 as a concept and states no guarantee for it, so this is only the one that its δ ' +
      'suggests. Every bound is computed with the whole of δ, so with N tight bounds the one returned can fail up to ' +
      "N times too often. This is shown for an abstract dictionary, and not for the paper's two bounds.",
  },
});

export const repaired = entry(algorithm1Repaired, createSelectionExperiment(chooseWithSplitDelta), {
  expected: 'held',
  title: 'Algorithm 1, repaired',
  role: 'repaired',
  covers,
  limits,
  note: 'δ is split evenly over all the bounds that are tried, whether or not their tests pass.',
  faults: {
    'δ is split over the tests that pass': {
      measure: createSelectionExperiment((sample, dictionary, delta) => {
        const passing = dictionary.filter((bound) => bound.test(sample).outcome === 'passed');
        return passing.length > 0 ? chooseWithSplitDelta(sample, passing, delta) : undefined;
      }).measure,
    },
    'the first learner is returned with the best bound': {
      measure: createSelectionExperiment((sample, dictionary, delta) => {
        const { best, attempts } = selectFeatureLearner(sample, { dictionary, labels: LABEL_COUNT, delta });
        return best && { ...best, structure: attempts.find((attempt) => attempt.outcome === 'passed')?.structure };
      }).measure,
    },
  },
});
