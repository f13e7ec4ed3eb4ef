export { checkProofs, type Proof } from './check-proofs.ts';
export { isDefined } from './kernel/scope.ts';
export { theorems } from './library/theorems.ts';
export { type Calculation, calculation } from './model/calculation.ts';
export {
  assume,
  cite,
  type Derivation,
  derivation,
  induction,
  telescope,
  unionOver,
  weaken,
} from './model/derivation.ts';
export type { ProofResult, ProofVerdict } from './model/result.ts';
export { type ProveOptions, prove } from './prove.ts';
