import { type Fragment, splitIntoFragments } from './fragments.ts';
import { createPiecesByShape, type Piece, type Shape } from './shapes.ts';
import {
  computeLabelDisagreement,
  computeMinMassOutside,
  computeMinorityMass,
  findShapeComponents,
} from './structure.ts';

/** The quantities determined by the distribution, s and γ. */
export interface ClusterGroundTruth {
  pieces: Piece[];
  fragments: Fragment[];
  /** Over the printed class. Undefined where no exact value is available. */
  R_A: number | undefined;
  R_B: number;
  R_E: number;
}

export function computeGroundTruth(shapes: readonly Shape[], side: number, gamma: number): ClusterGroundTruth {
  const byShape = createPiecesByShape(shapes);
  const pieces = byShape.flat();
  const components = findShapeComponents(byShape, gamma);
  return {
    pieces,
    fragments: splitIntoFragments(pieces, components, side),
    R_A: computeMinMassOutside(pieces, components, gamma),
    R_B: computeLabelDisagreement(pieces, components),
    R_E: computeMinorityMass(shapes),
  };
}
