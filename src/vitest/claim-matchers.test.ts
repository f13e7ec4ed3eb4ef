import 'whp/vitest';
import { expect, test, vi } from 'vitest';
import { always, gen, premiseFailed, probably } from 'whp';

const createRampClaim = (maxRate, delta = 0.1) =>
  probably({ id: 'ramp', worlds: gen.real(0, maxRate), delta, trial: (p, rng) => rng() >= p });
const quickOptions = { save: false, numWorlds: 200 };

test('each matcher passes on its own verdict, and fails with the evidence on the other', async () => {
  await expect(createRampClaim(0.05)).toHold(quickOptions);
  await expect(createRampClaim(1)).toBeRefuted(quickOptions);
  await expect(expect(createRampClaim(1)).toHold({ ...quickOptions, seed: 3 })).rejects.toThrow(
    /refuted ramp.*against δ = 0\.1.*toHold\(\{ seed: 3/s,
  );
  await expect(expect(createRampClaim(0.05)).toBeRefuted(quickOptions)).rejects.toThrow(/held +ramp/);
});

test('inconclusive and vacuous fail both matchers, and cannot be negated into a pass', async () => {
  const empty = always({ id: 'empty', trial: () => premiseFailed });
  for (const matcher of ['toHold', 'toBeRefuted']) {
    await expect(expect(empty)[matcher]()).rejects.toThrow(/vacuous/);
    await expect(expect(createRampClaim(0))[matcher]({ ...quickOptions, maxTrials: 10 })).rejects.toThrow(
      /needs about \d+ trials/,
    );
    await expect(expect(empty).not[matcher]()).rejects.toThrow(/without a verdict/);
  }
});

test.each([
  ['slow', () => new Promise((resolve) => setTimeout(resolve, 20, true)), /raise it/],
  [
    'endless',
    () => {
      for (;;);
    },
    /still running/,
  ],
])(
  "a claim with %s trials ends with a message, and not with the test's timeout",
  { timeout: 4000 },
  async (id, trial, message) => {
    await expect(expect(probably({ id, delta: 0.001, trial })).toHold()).rejects.toThrow(message);
  },
);

test('fake timers do not stall a check', async ({ onTestFinished }) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  await expect(createRampClaim(0.01, 0.01)).toHold({ save: false });
});

test('the error for a value that is not a claim shows the value', async () => {
  await expect(expect(3).toHold()).rejects.toThrow(/must be a claim.*got 3/);
});
