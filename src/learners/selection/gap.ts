import { formatNumber } from '../../common/format.ts';
import { findMinSampleSize } from '../bounds/min-sample-size.ts';
import { compileBound, computeMinEpsE, computeMinSizeForLowerBound } from '../bounds/named-bounds.ts';
import { type Beta, computeGroupBeta } from '../cluster/beta.ts';
import { type PackedPoints, readPoints } from '../points.ts';
import type { Sizes } from './algorithm-1.ts';
import type { Structure } from './dictionary.ts';
import { formatFraction } from './format.ts';
import { SMALL_CLUSTER_FRACTION } from './holdout/stable-clusters.ts';
import { assignClusters, type Partition } from './partition.ts';
import { sliceRows } from './split.ts';

/** The repaired Lemma 9: no linear classifier on the raw inputs has a risk below `riskAtLeast`. */
export interface RawRisk {
  riskAtLeast: number;
  beta: number;
  /** The number of rows on which `beta` was computed. */
  m_u: number;
  /** The minimum probability of the rarer label. It is an assumption that the test cannot verify. */
  eps_E: number;
}

/** The same shuffled rows, before and after normalization. */
interface Rows {
  raw: PackedPoints;
  unit: PackedPoints;
}

/** Computing beta takes superlinear time. The lemma also holds for a random subsample of the rows. */
const MAX_ROWS_FOR_BETA = 100_000;
/** Most clusters are linearly separable, and this many rows show it. */
const SCREENING_ROWS = 5000;

const computeEpsMin = compileBound('cluster-eps-min');
const computeOutsideMass = compileBound('holdout-eps-a');

/** Returns the lower bound, or the reason that there is none. */
export function computeRawRisk(rows: Rows, structure: Structure, sizes: Sizes): RawRisk | string {
  if (structure.learner !== 'cluster') return 'only clusters come with a lower bound on the risk of the raw inputs';
  const { delta } = sizes;
  const n = rows.raw.dimension;
  const m_u = Math.min(MAX_ROWS_FOR_BETA, sizes.m_u);
  if (m_u < computeMinSizeForLowerBound(n, delta))
    return 'the rows are too few to bound a linear classifier from below';
  const screening = computeBeta(rows, structure.partition, Math.min(SCREENING_ROWS, m_u));
  const { beta, exact, hasSmallCluster } =
    screening.beta > 0 && m_u > SCREENING_ROWS ? computeBeta(rows, structure.partition, m_u) : screening;
  const riskAtLeast = computeEpsMin({ beta, n, m_u, delta });
  if (riskAtLeast > 0) {
    // Beta applies if each label has a cluster. On a grid, each label then needs a row; otherwise it needs more mass
    // than lies outside the regions.
    const eps_E = structure.clusters
      ? computeMinEpsE(m_u, delta)
      : computeOutsideMass({ ...structure.parameters, ...sizes });
    return { riskAtLeast, beta, m_u, eps_E };
  }

  if (hasSmallCluster)
    return 'some clusters are stray rows, and if only these had the other label, a linear classifier would do well';
  if (beta === 0 && exact)
    return 'a linear classifier can tell two of the clusters apart, so the raw inputs may do as well';
  const requiredRowCount =
    findMinSampleSize((rowCount) => computeEpsMin({ beta, n, m_u: rowCount, delta }) > 0, m_u) ?? Infinity;
  const errorDescription = `a linear classifier is shown to misplace ${formatFraction(beta)} of the rows`;
  return requiredRowCount > MAX_ROWS_FOR_BETA
    ? `${errorDescription}, which is too little to rule out chance`
    : `${errorDescription}, but it takes about ${formatNumber(requiredRowCount)} certifying rows to rule out chance`;
}

function computeBeta({ raw, unit }: Rows, partition: Partition, rowCount: number): Beta & { hasSmallCluster: boolean } {
  const members = Array.from({ length: partition.k }, (): number[] => []);
  for (const [row, cluster] of assignClusters(partition, sliceRows(unit, 0, rowCount)).entries())
    members[cluster]?.push(row);
  return {
    // Beta is computed on `raw`: the baseline classifier is linear in the original inputs, and clamping is not linear.
    ...computeGroupBeta(readPoints(sliceRows(raw, 0, rowCount)), members),
    hasSmallCluster: members.some(({ length }) => length < SMALL_CLUSTER_FRACTION * rowCount),
  };
}
