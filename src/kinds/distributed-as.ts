import type { Claim } from '../claim/claim.ts';
import { InputError } from '../common/errors.ts';
import { withErrorContext } from '../common/validation.ts';
import { type CategoricalSpec, defineCategoricalClaim } from './categorical.ts';
import { type CdfSpec, defineCdfClaim } from './cdf.ts';

/** In every world, a trial's value has these `probabilities`, or this `cdf`. */
export function distributedAs<World = undefined, Prepared = undefined>(
  spec: CategoricalSpec<World, Prepared> | CdfSpec<World, Prepared>,
): Claim<World> {
  const hasCdf = 'cdf' in Object(spec);
  withErrorContext('claim', spec?.id, () => {
    if (hasCdf === 'probabilities' in spec) throw new InputError('give either probabilities or cdf');
  });
  return hasCdf
    ? defineCdfClaim(spec as CdfSpec<World, Prepared>)
    : defineCategoricalClaim(spec as CategoricalSpec<World, Prepared>);
}
