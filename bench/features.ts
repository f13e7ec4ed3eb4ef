/** One row of the suite `interfaces`. Its expressions may use the modules `whp` and `claims`, which is user-claims.ts. */
export interface Feature {
  name: string;
  /** The size at a `SCALE` of 1. */
  size: string;
  /** An expression whose value has the same `trials`, or as many proved `results`, as the JSON that `command` prints. */
  library?: string;
  /** The bodies of tests. */
  vitest?: string;
  nodeTest?: string;
  /** The arguments of `whp`. */
  command: string[];
  /** The arguments of a command that runs first, and is not timed. */
  setup?: string[];
}

const JSON_FLAGS = ['--seed', '1', '--json'];

function createCheckFeature(name: string, size: string, id: string, where?: string): Feature {
  const options = JSON.stringify({ seed: 1, where });
  return {
    name,
    size,
    library: `whp.check(claims.${id}, ${options})`,
    vitest: `expect(claims.${id}).toHold(${options})`,
    command: ['check', 'user-claims.ts', '--only', id, ...(where ? ['--where', where] : []), ...JSON_FLAGS],
  };
}

const PROOFS = "(await import('./user-audit.ts')).lemmas.map(({ proof }) => proof)";

export const FEATURES: Feature[] = [
  {
    ...createCheckFeature('`probably`, and `assertClaim`', '6,000 worlds', 'scalar'),
    nodeTest: 'whp.assertClaim(claims.scalar, { seed: 1 })',
  },
  createCheckFeature('200 numbers a world', '6,000 worlds', 'wide'),
  createCheckFeature('`cases`, each at its δ', '20 cases', 'cases'),
  createCheckFeature('`varianceAtMost`', '6,000 worlds', 'variance'),
  createCheckFeature('Enumeration, δ = 10⁻¹²', '10 cases', 'enumeration'),
  createCheckFeature('Splitting, δ = 10⁻¹⁰', '10 draws a trial', 'splitting'),
  createCheckFeature('`cdf`', '3,000 worlds', 'cdf'),
  createCheckFeature('`compareDistributions`', '3,000 worlds', 'comparison'),
  {
    ...createCheckFeature('`catchAssertions`', '6,000 worlds', 'assertions'),
    nodeTest: 'whp.assertClaim(claims.assertions, { seed: 1 })',
  },
  createCheckFeature('`concurrency: 32`, 2 ms a trial', '600 worlds', 'concurrency'),
  createCheckFeature('`where`, 1% of the worlds', '6,000 worlds', 'scalar', 'p < 0.1 && n > 450'),
  {
    name: '`findBestConstant`, `whp tighten`',
    size: '600 worlds',
    library: `whp.findBestConstant((factor) => claims.createHoeffdingClaim('loose', factor),
      { min: 1e-6, max: 1e6, seed: 1 })`,
    command: ['tighten', 'user-claims.ts', 'loose', ...JSON_FLAGS],
  },
  {
    name: '`mapFailureRegion`, `whp map`',
    size: '6,000 worlds',
    library: "whp.mapFailureRegion(claims.union, { x: 'k', y: 'p', seed: 1 })",
    command: ['map', 'user-claims.ts', 'union', '--x', 'k', '--y', 'p', ...JSON_FLAGS],
  },
  {
    name: 'Proofs',
    size: '3 derivations',
    library: `Array.fromAsync(${PROOFS}, (proof) => whp.prove(proof, { seed: 1 })).then((results) => ({ results }))`,
    vitest: `Array.fromAsync(${PROOFS}, (proof) => expect(proof).toBeProved({ seed: 1 }))`,
    command: ['prove', 'user-audit.ts', ...JSON_FLAGS],
  },
  { name: '`whp audit FILE`', size: '6 entries, 3 proofs', command: ['audit', 'user-audit.ts', '--seed', '1'] },
  {
    name: '`whp erratum`',
    size: '3 findings',
    setup: ['audit', 'user-audit.ts', '--update', '--num-worlds', '50', '--seed', '1'],
    command: ['erratum', 'user-audit.ts'],
  },
];
