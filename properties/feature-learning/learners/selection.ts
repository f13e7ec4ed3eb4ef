import { computeBoundDirectly } from '../../../oracles/bounds.ts';
import { findClustersByBruteForce } from '../../../oracles/cluster/brute-force.ts';
import {
  clusterBound,
  identityBound,
  manifoldBound,
  recommend,
  selectFeatureLearner,
} from '../../../src/learners/selection/index.ts';
import { createLearnerEntry } from '../../learner-entry.ts';
import { createOneHotCode, createPointSampler, drawWeightedSample, sumWeights } from './samples.ts';

export const selection = createLearnerEntry({
  id: 'feature-learning/learners/selection',
  title: 'selectFeatureLearner, against plain arithmetic',
  says: 'Each bound whose test passes is evaluated at the weight of the sample and an equal share of δ, and the first smallest one is chosen.',
  limits: 'The three bounds of the paper, on up to 12 weighted points in up to 2 dimensions.',
  ranges: { n: [1, 2], size: [1, 12] },
  numWorlds: 60,
  learner: selectFeatureLearner,
  outputs: ['risks', 'choice'],
  compare(select, { n, size }, rng) {
    const { points, weights } = drawWeightedSample(size, createPointSampler(n, rng), rng);
    const multiplier = 4 * 10 ** rng.int(0, 5);
    const sample = { points, weights: weights.map((weight) => multiplier * weight) };
    const curveOptions = { s: rng.real(0.3, 1), gamma: rng.real(1, 10), j: rng.int(1, 4), eps_B: rng.real(0, 0.2) };
    const s = rng.real(0.05, 0.3);
    const [labels, delta] = [Math.floor(10 ** rng.real(0, 5)), rng.real(0.001, 0.5)];
    const hypothesisLearner = rng.pick([undefined, undefined, 'linear']);
    const dictionary = [identityBound(), clusterBound({ s }), manifoldBound(curveOptions)];
    const { attempts, best } = select(sample, { dictionary, labels, delta, hypothesisLearner });

    const boundCount = hypothesisLearner ? 2 : 3;
    const k = findClustersByBruteForce(points, s, s * Math.sqrt(n)).regions.length;
    const values = { n, k, s, m_u: sumWeights(sample), m_l: labels, delta: delta / boundCount };
    const risks = [
      computeBoundDirectly('identity-risk', values),
      k >= 2 ? Math.min(1, computeBoundDirectly('cluster-risk', values)) : Infinity,
      attempts[2]?.outcome === 'passed'
        ? Math.min(1, computeBoundDirectly('manifold-risk', { ...values, ...curveOptions }))
        : Infinity,
    ].slice(0, boundCount);
    return {
      risks: [attempts.map((attempt) => (attempt.outcome === 'passed' ? attempt.riskAtMost : Infinity)), risks],
      choice: [best?.bound, dictionary[risks.indexOf(Math.min(...risks))]],
    };
  },
  faults: {
    'δ is halved': (sample, options) => selectFeatureLearner(sample, { ...options, delta: Number(options.delta) / 2 }),
  },
});

/** In units of half a blob's width. */
const BLOB_SPACING = 100;
const ROWS_PER_BLOB = 80;

export const recommendation = createLearnerEntry({
  id: 'feature-learning/learners/recommend',
  title: 'recommend, on well-separated blobs',
  says: 'The features give the centres of the blobs distinct one-hot codes, in any units. The bound is the holdout bound on the rows that were not held out, and the target needs the stated number of labels.',
  limits: `Two to four uniform blobs of ${ROWS_PER_BLOB} rows, sorted by blob, in up to 3 dimensions.`,
  ranges: { n: [1, 3], blobCount: [2, 4] },
  numWorlds: 8,
  learner: recommend,
  outputs: ['codes', 'sizes', 'risk', 'labels'],
  compare(learn, { n, blobCount }, rng) {
    const units = Array.from({ length: n }, () => ({ scale: 10 ** rng.real(-3, 3), offset: rng.real(-1000, 1000) }));
    const createRow = (blob: number, deviation: number): number[] =>
      units.map(({ scale, offset }) => scale * (offset + blob * BLOB_SPACING + deviation * rng.real(-1, 1)));
    const rows = Array.from({ length: blobCount * ROWS_PER_BLOB }, (_, i) =>
      createRow(Math.floor(i / ROWS_PER_BLOB), 1),
    );
    const [labels, delta, target] = [rng.int(500, 5000), rng.real(0.01, 0.2), 0.45];
    const { summary, features } = learn(rows, { labels, delta, target, seed: rng.int(0, 1e6) });

    const codes = Array.from({ length: blobCount }, (_, blob) => features(createRow(blob, 0)));
    const { k, outside } = summary.parameters;
    const m_u = rows.length - summary.rows.heldOut;
    const computeRisk = (m_l: number): number =>
      computeBoundDirectly('holdout-risk', { k, outside, m_u, m_l, delta: delta / summary.boundsTried });
    const targetLabels = Number(summary.target.labels);
    return {
      codes: [
        [new Set(codes.map(String)).size, codes, features(createRow(0.5, 0))],
        [blobCount, codes.map((code) => createOneHotCode(k, Math.max(0, code.indexOf(1)))), createOneHotCode(k, -1)],
      ],
      sizes: [
        [summary.rows.total, summary.rows.heldOut > 0, summary.boundsTried >= 2],
        [rows.length, true, true],
      ],
      risk: [summary.riskAtMost, computeRisk(labels)],
      labels: [
        [computeRisk(targetLabels - 1) > target, computeRisk(targetLabels) <= target],
        [true, true],
      ],
    };
  },
  faults: { 'δ is ignored': (sample, options) => recommend(sample, { ...options, delta: undefined }) },
});
