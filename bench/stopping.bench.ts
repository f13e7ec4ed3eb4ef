import { type CheckOptions, check, probably } from 'whp';
import { computeGeometricMean, type Row, runPython } from './harness.ts';

const RUN_COUNT = 300;
const MIN_LIMIT_FOR_GOAL = 150;
const MAX_RATIO_TO_LIMIT = 1.3;

function computeKlDivergence(p: number, q: number): number {
  return (p && p * Math.log(p / q)) + (1 - p && (1 - p) * Math.log((1 - p) / (1 - q)));
}

/** Counts the calls of the trial function, independently of the trial count that `check` reports. */
async function measureMeanCallCount(
  delta: number,
  rate: number,
  options: CheckOptions,
  runCount = RUN_COUNT,
): Promise<{ callCount: number; isCorrect: boolean }> {
  let callCount = 0;
  let isCorrect = true;
  const claim = probably({ id: 'coin', delta, trial: (_, rng) => ++callCount > 0 && rng() >= rate });
  for (let seed = 0; seed < runCount; seed++) {
    const { verdict } = await check(claim, { ...options, seed });
    isCorrect &&= verdict === (rate <= delta ? 'held' : 'refuted');
  }
  return { callCount: callCount / runCount, isCorrect };
}

async function* compareWithQuickCheck(): AsyncIterable<Row> {
  const rows: { ours: number; peer: number; limit: number }[] = [];
  for (const line of runPython('quickcheck_rule.py').trim().split('\n').slice(1)) {
    const [delta, rate, limit, peer, refuted] = line.trim().split(/\s+/).map(Number);
    const { callCount: ours, isCorrect } = await measureMeanCallCount(delta, rate, {
      falseAlarm: 1e-9,
      miss: 1e-9,
      tolerance: 0.5,
    });
    rows.push({ ours, peer, limit });
    const verdict =
      limit > MIN_LIMIT_FOR_GOAL
        ? `, goal ${MAX_RATIO_TO_LIMIT}: ${ours <= MAX_RATIO_TO_LIMIT * limit ? 'met' : 'MISSED'}`
        : '';
    const note = `${(ours / limit).toFixed(2)} times the limit of ${limit}${verdict}`;
    yield {
      task: `δ = ${delta}, true rate ${rate}`,
      ours,
      peer,
      unit: 'trials',
      agree: isCorrect && refuted > 0.5 === rate > delta,
      note,
    };
  }
  for (const [task, subset, goal] of [
    ['geometric mean of all rows', rows, 2],
    [
      `geometric mean where the limit is above ${MIN_LIMIT_FOR_GOAL}`,
      rows.filter(({ limit }) => limit > MIN_LIMIT_FOR_GOAL),
      1.3,
    ],
  ] as const) {
    const [ours, peer] = [
      computeGeometricMean(subset.map((row) => row.ours)),
      computeGeometricMean(subset.map((row) => row.peer)),
    ];
    yield { task, ours, peer, unit: 'trials', goal };
  }
}

async function* measureDefaultOptions(): AsyncIterable<Row> {
  for (const delta of [0.05, 0.001]) {
    for (const rate of [0, 0.2, 0.5, 1, 1.5, 3].map((factor) => Number((factor * delta).toPrecision(6)))) {
      const limit =
        rate <= delta
          ? Math.log(1e3) / computeKlDivergence(rate, 1.1 * delta)
          : Math.log(1e9) / computeKlDivergence(rate, delta);
      const { callCount } = await measureMeanCallCount(delta, rate, {}, limit > 1e6 ? 100 : RUN_COUNT);
      const note = `${(callCount / limit).toFixed(2)} times the limit of ${Math.round(limit)}`;
      yield { task: `default options, δ = ${delta}, true rate ${rate}`, ours: callCount, unit: 'trials', note };
    }
  }
}

export default async function* stopping(): AsyncIterable<Row> {
  yield* compareWithQuickCheck();
  yield* measureDefaultOptions();
}
