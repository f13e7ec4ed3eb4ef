/**
 * A hypothesis on finitely many atoms. It misclassifies the atoms in `wrongOn`. Its compatibility is 1 − `doubt` on the
 * atoms in `doubtedOn`, and 1 elsewhere.
 */
export interface Hypothesis {
  wrongOn: number[];
  doubtedOn: number[];
  doubt: number;
}

function sumAtomMasses(atoms: number[], masses: number[]): number {
  return [...new Set(atoms)].reduce((sum, atom) => sum + masses[atom], 0);
}

/** The number of hypotheses with incompatibility R_U ≤ `eps`. */
export function countCompatibleHypotheses(hypotheses: Hypothesis[], masses: number[], eps: number): number {
  return hypotheses.filter(({ doubtedOn, doubt }) => doubt * sumAtomMasses(doubtedOn, masses) <= eps).length;
}

/** The largest risk of a hypothesis with no empirical incompatibility and no empirical risk, given each atom's counts. */
export function computeMaxConsistentRisk(
  hypotheses: Hypothesis[],
  masses: number[],
  unlabeled: number[],
  labeled: number[],
): number {
  const isConsistent = ({ wrongOn, doubtedOn, doubt }: Hypothesis): boolean =>
    wrongOn.every((atom) => labeled[atom] === 0) && doubtedOn.every((atom) => doubt * unlabeled[atom] === 0);
  return hypotheses.reduce(
    (maxRisk, h) => (isConsistent(h) ? Math.max(maxRisk, sumAtomMasses(h.wrongOn, masses)) : maxRisk),
    0,
  );
}
