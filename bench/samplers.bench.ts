import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Claim, check, compareDistributions, distributedAs, onAverage, type Rng } from 'whp';
import { findCell } from '../src/stats/cell-ranges.ts';
import { computePrefixSums } from '../src/stats/histogram.ts';
import { computeGeometricMean, createTempDirectory, type Row, runPython } from './harness.ts';
import { CATEGORICAL_FAULTS, CONTINUOUS_FAULTS, computeNormalCdf } from './sampler-faults.ts';

const SEED_COUNT = 10;
const id = 'sampler';

interface Fault {
  name: string;
  claim: Claim<undefined>;
  /** The input of peers/sample_sizes.py. */
  peerInput: object;
}

function computePeerSizes(faults: Fault[]): { size: number; rejections: number; runs: number }[] {
  using directory = createTempDirectory();
  const path = join(directory.path, 'faults.json');
  writeFileSync(path, JSON.stringify(faults.map(({ peerInput }) => peerInput)));
  return JSON.parse(runPython('sample_sizes.py', path));
}

/** Our mean number of draws under the default options, beside the peer's sample size for 99% power. */
async function* compareWithPeer(peerName: string, faults: Fault[], goal: number): AsyncIterable<Row> {
  const peers = computePeerSizes(faults);
  const ourSizes: number[] = [];
  for (const [index, { name, claim }] of faults.entries()) {
    const results = [];
    for (let seed = 0; seed < SEED_COUNT; seed++) results.push(await check(claim, { seed }));
    const { size, rejections, runs } = peers[index];
    const ours = results.reduce((sum, { trials }) => sum + trials, 0) / SEED_COUNT;
    ourSizes.push(ours);
    const agree = results.every(({ verdict }) => verdict === 'refuted');
    const note = `SciPy rejected ${rejections} of ${runs} simulated samples`;
    yield { task: `${peerName}: ${name}`, ours, peer: size, unit: 'trials', goal: 0.5, agree, note };
  }
  const [ours, peer] = [ourSizes, peers.map(({ size }) => size)].map(computeGeometricMean);
  yield { task: `${peerName}: geometric mean`, ours, peer, unit: 'trials', goal };
}

const NORMAL_GRID = Array.from({ length: 8001 }, (_, index) => (index - 4000) / 800);

function listContinuousFaults(sampleCount: 1 | 2): Fault[] {
  return Object.entries(CONTINUOUS_FAULTS).map(([name, distort]) => {
    const trial = (_: undefined, rng: Rng): number => distort(rng.normal());
    const claim =
      sampleCount === 1
        ? distributedAs({ id, cdf: computeNormalCdf, trial })
        : compareDistributions({ id, baseline: (_: undefined, rng) => rng.normal(), candidate: trial });
    return { name, claim, peerInput: { sampleCount, z: NORMAL_GRID, values: NORMAL_GRID.map(distort) } };
  });
}

function listCategoricalFaults(): Fault[] {
  return Object.entries(CATEGORICAL_FAULTS).map(([name, fault]) => {
    const cuts = computePrefixSums(fault.actual).slice(1, -1);
    const probabilities = new Map(fault.claimed.entries());
    return {
      name,
      claim: distributedAs({ id, probabilities, trial: (_, rng) => findCell(cuts, rng()) }),
      peerInput: fault,
    };
  });
}

const LOOSE_OPTIONS = { falseAlarm: 0.1, tolerance: 0.3 };
const LOOSE_SEED_COUNT = 300;

const drawRectified = (_: undefined, rng: Rng): number => Math.max(0, rng.normal());
const drawPair = (_: undefined, rng: Rng): number[] => [rng.int(0, 2), rng.poisson(1)];
const TRUE_CLAIMS: Record<string, Claim<undefined>> = {
  'Zipf probabilities': distributedAs({
    id,
    probabilities: Object.fromEntries(
      Array.from({ length: 1000 }, (_, k) => [k + 1, Math.log1p(1 / (k + 1)) / Math.log(1001)]),
    ),
    trial: (_, rng) => Math.floor(1001 ** rng()),
  }),
  'a cdf with an atom': distributedAs({ id, cdf: (x) => (x < 0 ? 0 : computeNormalCdf(x)), trial: drawRectified }),
  'a geometric cdf': distributedAs({
    id,
    discrete: true,
    cdf: (k) => 1 - Math.exp(-(k + 1)),
    trial: (_, rng) => Math.floor(rng.exponential()),
  }),
  'two samples with an atom': compareDistributions({ id, baseline: drawRectified, candidate: drawRectified }),
  'two samples of integer pairs': compareDistributions({ id, baseline: drawPair, candidate: drawPair }),
  'a Pareto mean': onAverage({ id, mean: 1.5, varianceAtMost: 0.75, trial: (_, rng) => rng() ** (-1 / 3) }),
};

async function* countFalseAlarms(): AsyncIterable<Row> {
  for (const [name, claim] of Object.entries(TRUE_CLAIMS)) {
    let [refutedCount, trialCount] = [0, 0];
    for (let seed = 0; seed < LOOSE_SEED_COUNT; seed++) {
      const { verdict, trials } = await check(claim, { ...LOOSE_OPTIONS, seed });
      if (verdict !== 'held') refutedCount++;
      trialCount += trials;
    }
    yield {
      task: `true at falseAlarm ${LOOSE_OPTIONS.falseAlarm}: ${name}`,
      ours: trialCount / LOOSE_SEED_COUNT,
      unit: 'trials',
      agree: refutedCount <= LOOSE_OPTIONS.falseAlarm * LOOSE_SEED_COUNT,
      note: `${refutedCount} of ${LOOSE_SEED_COUNT} seeds did not hold`,
    };
  }
}

export default async function* samplers(): AsyncIterable<Row> {
  yield* compareWithPeer('chisquare', listCategoricalFaults(), 1);
  yield* compareWithPeer('ks_1samp', listContinuousFaults(1), 2);
  yield* compareWithPeer('ks_2samp', listContinuousFaults(2), 2);
  yield* countFalseAlarms();
}
