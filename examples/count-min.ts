import * as fc from 'fast-check';
import { atMost, gen, probably } from 'whp';

/** A count-min sketch with ⌈e/ε⌉ columns and ⌈log(1/δ)⌉ rows overcounts a key by at most ε of the stream. */
export const countMin = probably({
  id: 'count-min',
  says: 'A count-min sketch overcounts by at most ε of the stream, with probability at least 1 − δ.',
  worlds: fc.record({ otherKeys: gen.simplex(1, 20), epsilon: gen.real(0.05, 0.9), delta: gen.logReal(0.01, 0.5) }),
  delta: ({ delta }) => delta,
  trial: ({ otherKeys, epsilon, delta }, rng) => {
    const columns = Math.ceil(Math.E / epsilon);
    let overcount = Infinity;
    for (let row = 0; row < Math.log(1 / delta); row++) {
      const ownColumn = rng.int(1, columns);
      const colliding = otherKeys.filter(() => rng.int(1, columns) === ownColumn);
      overcount = Math.min(
        overcount,
        colliding.reduce((sum, fraction) => sum + fraction, 0),
      );
    }
    return atMost(overcount, epsilon);
  },
});
