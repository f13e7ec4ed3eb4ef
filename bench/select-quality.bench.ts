import type { Row } from './harness.ts';
import { CLUSTERED_SETS, evaluateDataSet, UNSTRUCTURED_SETS } from './select-data.ts';

/* How often `recommend` is right on generated data with known classes. Each data set is sampled once for each seed. */

const SEEDS = [1, 2, 3];
const MIN_CORRECT_FRACTION = 0.9;
const DELTA = 0.05;

function createRow(task: string, failures: { name: string }[], total: number, maxFraction: number): Row {
  const names = [...new Set(failures.map(({ name }) => name))];
  const note = [`of ${total}`, ...names].join('; ');
  return { task, ours: failures.length, unit: 'trials', agree: failures.length <= maxFraction * total, note };
}

export default function* measureSelectQuality(): Iterable<Row> {
  const [clustered, unstructured] = [CLUSTERED_SETS, UNSTRUCTURED_SETS].map((dataSets) =>
    dataSets.flatMap((dataSet) => SEEDS.map((seed) => ({ ...dataSet, ...evaluateDataSet(dataSet, seed) }))),
  );
  const missed = clustered.filter(
    ({ summary, clusterCount }) => !summary.certified || summary.parameters.k !== clusterCount,
  );
  yield createRow('clusters missed or miscounted', missed, clustered.length, 1 - MIN_CORRECT_FRACTION);
  const falselyCertified = unstructured.filter(({ summary }) => summary.certified);
  yield createRow('unstructured samples certified', falselyCertified, unstructured.length, 0);
  const certified = clustered.filter(({ summary }) => summary.certified);
  const exceeded = certified.filter(({ summary, risk = 1 }) => risk > summary.riskAtMost);
  yield createRow('risks above the bound', exceeded, certified.length, DELTA);
}
