import type { Rounding } from '../../../src/index.ts';

export const LINEAR_ALGEBRA_ROUNDING: Rounding = {
  absolute: 1e-12,
  relative: 1e-12,
  reason: 'A loss, norm or Rademacher average near 0 is a sum of terms of order 1 that cancel.',
};
