import { describe, expect, test } from 'vitest';
import { check, gen } from 'whp';

// With error rates this high, errors are frequent enough to count.
const LOOSE_OPTIONS = { falseAlarm: 0.2, miss: 0.2, tolerance: 0.5, numWorlds: 24 };
const RUN_COUNT = 100;

async function countVerdicts(claim, options, runCount) {
  const counts = { held: 0, refuted: 0, inconclusive: 0, vacuous: 0, error: 0 };
  for (let seed = 0; seed < runCount; seed++) counts[(await check(claim, { ...options, seed })).verdict]++;
  return counts;
}

/**
 * The promises that every kind of claim keeps. `createClaim(fields, violation)` returns a claim with these extra
 * fields that is violated by `violation`, in the unit of `tolerance`. At 0 the claim is true, and on its limit.
 */
export function testConformance(
  name,
  createClaim,
  { largeViolation = 1, options: ownOptions = {}, searchRunCount = RUN_COUNT } = {},
) {
  const looseOptions = { ...LOOSE_OPTIONS, ...ownOptions };
  describe.each([
    ['without worlds', {}, RUN_COUNT],
    ['with search and shrinking', { worlds: gen.real(0, 1) }, searchRunCount],
  ])(`${name}, %s,`, (_, fields, runCount) => {
    test('holds when it is true, and its result survives JSON', async () => {
      const result = await check(createClaim(fields, 0), { seed: 1, numWorlds: 200 });
      expect(result.verdict).toBe('held');
      expect(result.worst.summary).toMatch(/\d/);
      expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    });

    test('is refuted when it is false, with the same result for the same seed', async () => {
      const claim = createClaim(fields, largeViolation);
      const result = await check(claim, { seed: 1, numWorlds: 200 });
      expect(result.verdict).toBe('refuted');
      expect(await check(claim, { seed: 1, numWorlds: 200 })).toEqual(result);
    });

    test('is an error when its trial throws', async () => {
      const throwError = () => {
        throw new Error('broken trial');
      };
      const result = await check({ ...createClaim(fields, 0), trial: throwError }, { seed: 1 });
      expect(result).toMatchObject({ verdict: 'error', error: { message: 'broken trial' } });
    });

    test('is refuted on its limit at a rate of at most falseAlarm, and holds otherwise', async () => {
      const { held, refuted } = await countVerdicts(createClaim(fields, 0), looseOptions, runCount);
      expect(refuted / runCount).toBeLessThanOrEqual(looseOptions.falseAlarm);
      expect(held + refuted).toBe(runCount);
    });

    test('holds at the tolerance at a rate of at most miss, and is refuted otherwise', async () => {
      const { held, refuted } = await countVerdicts(
        createClaim(fields, looseOptions.tolerance),
        looseOptions,
        runCount,
      );
      expect(held / runCount).toBeLessThanOrEqual(looseOptions.miss);
      expect(held + refuted).toBe(runCount);
    });
  });
}
