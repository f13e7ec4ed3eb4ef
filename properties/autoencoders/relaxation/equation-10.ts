import { Matrix } from 'ml-matrix';
import {
  applyMatrix,
  computeErrorUpToSign,
  computeRelaxedLoss,
  computeRowProjector,
  hasDecoderTie,
} from '../../../oracles/autoencoders/matrices.ts';
import { amend, type Experiment, entry, premiseFailed, statement } from '../../../src/index.ts';
import { lift, vMax } from '../../../src/learners/autoencoder/lift.ts';
import { computeSquaredDistance, scaleVector } from '../../../src/learners/linear-algebra/vectors.ts';
import { areFactors, createFactorWorlds, type Factors, MAP_LIMITS, multiplyFactors } from '../support/maps.ts';
import { LINEAR_ALGEBRA_ROUNDING } from '../support/rounding.ts';
import { createChoiceArbitrary, isInUnitBall, isOnUnitSphere, UNIT_NORM, withFields } from '../support/worlds.ts';

export const equation10 = statement({
  id: 'autoencoders/equation-10',
  says: 'The squared error of the decoder v_max(A⁺A x⊗x) is at most the spectral loss of x, for B = A⁺.',
  quantities: { error: [], spectral_loss: [] },
  conclusions: ['error <= spectral_loss'],
});

export const equation10Repaired = amend(equation10, {
  id: 'autoencoders/equation-10/repaired',
  says:
    'For a unit vector x, decoded with the matrix D that the loss uses, the squared error up to sign is at most ' +
    '8 times the spectral loss and 4 times the Frobenius loss.',
  quantities: { error_up_to_sign: [], frobenius_loss: [], is_unit_vector: [], is_shared_decoder: [] },
  premises: ['is_unit_vector == 1', 'is_shared_decoder == 1'],
  conclusions: ['error_up_to_sign <= 8 * spectral_loss', 'error_up_to_sign <= 4 * frobenius_loss'],
  informative: 'spectral_loss < 1 / 4 || frobenius_loss < 1 / 2',
});

function createVariantWithout(repair: string, changes: { says: string; premises?: string[]; conclusions?: string[] }) {
  return amend(equation10Repaired, { id: `autoencoders/equation-10/without-${repair}`, ...changes });
}

type MatrixBuilder = (world: Factors) => Matrix;

const buildProjector: MatrixBuilder = ({ A }) => computeRowProjector(new Matrix(A));

function createMeasure(buildDecoderMatrix: MatrixBuilder, buildLossMatrix: MatrixBuilder = buildDecoderMatrix) {
  return (world: Factors) => {
    const [x] = world.points;
    const [D, lossMatrix] = [buildDecoderMatrix(world), buildLossMatrix(world)];
    const v = vMax(applyMatrix(D, lift(x)));
    return {
      // x and −x have the same lift and output, so the statement must hold for both, whichever sign v_max returns.
      error: Math.max(computeSquaredDistance(x, v), computeSquaredDistance(scaleVector(x, -1), v)),
      error_up_to_sign: computeErrorUpToSign(D, x),
      is_unit_vector: isOnUnitSphere(world),
      is_shared_decoder: buildLossMatrix === buildDecoderMatrix,
      spectral_loss: computeRelaxedLoss(lossMatrix, x, 'spectral'),
      frobenius_loss: computeRelaxedLoss(lossMatrix, x, 'frobenius'),
    };
  };
}

/** Skips ties, so that no refutation depends on which eigenvector v_max returns. The repair holds for any. */
function createTieFreeMeasure(buildLossMatrix: MatrixBuilder = buildProjector) {
  const measure = createMeasure(buildProjector, buildLossMatrix);
  return (world: Factors) => (hasDecoderTie(buildProjector(world), world.points[0]) ? premiseFailed : measure(world));
}

const ballExperiment: Experiment<Factors> = {
  worlds: createFactorWorlds(),
  domain: (world) => isInUnitBall(world) && areFactors(world),
  measure: createTieFreeMeasure(),
  options: { repeats: 1, numWorlds: 2000 },
};

const sphereExperiment: Experiment<Factors> = {
  ...ballExperiment,
  worlds: createFactorWorlds(UNIT_NORM),
  rounding: LINEAR_ALGEBRA_ROUNDING,
  domain: (world) => isOnUnitSphere(world) && areFactors(world),
};

const sharedMetadata = { covers: ['Equation 10'], limits: `${MAP_LIMITS}.` };
const withoutRepairMetadata = { ...sharedMetadata, expected: 'refuted', role: 'without-repair' } as const;

export const printed = entry(equation10, ballExperiment, {
  ...sharedMetadata,
  expected: 'refuted',
  title: 'Equation 10',
  role: 'printed',
  note: 'v_max is a unit eigenvector of the largest eigenvalue, and a tie is not counted. The error is that of the worse of x and −x.',
  finding: {
    bites: 'ordinary',
    text:
      'The relaxed loss does not bound the reconstruction error. The lift forgets the sign of x, v_max forgets ' +
      'its length, and even for unit vectors up to sign a factor of 8 is missing.',
  },
});

export const repaired = entry(
  equation10Repaired,
  {
    ...sphereExperiment,
    worlds: withFields(createFactorWorlds(UNIT_NORM), { freeDecoder: createChoiceArbitrary([false, true]) }),
    measure: (world: Factors & { freeDecoder: boolean }) =>
      createMeasure(world.freeDecoder ? multiplyFactors : buildProjector)(world),
  },
  {
    ...sharedMetadata,
    expected: 'held',
    title: 'Equation 10, repaired',
    role: 'repaired',
    note:
      'The vector has norm 1, the error is taken up to sign, the decoder uses the D of the loss, and the spectral loss ' +
      'is multiplied by 8 (the Frobenius loss by 4). Neither constant can be lowered, though they are approached only ' +
      'where the bound reaches the largest error, 2.',
    faults: {
      'half the constants': {
        conclusions: ['error_up_to_sign <= 4 * spectral_loss', 'error_up_to_sign <= 2 * frobenius_loss'],
      },
    },
  },
);

export const withoutSign = entry(
  createVariantWithout('sign', {
    says: 'The repaired bound holds for the signed error.',
    conclusions: ['error <= 8 * spectral_loss'],
  }),
  sphereExperiment,
  {
    ...withoutRepairMetadata,
    title: 'Equation 10, with all repairs but the sign',
    finding: { bites: 'ordinary', text: 'x and −x share a code, so one of them is decoded badly even at zero loss.' },
  },
);

export const withoutScale = entry(
  createVariantWithout('scale', {
    says: 'The repaired bound holds throughout the unit ball.',
    premises: ['is_shared_decoder == 1'],
  }),
  ballExperiment,
  {
    ...withoutRepairMetadata,
    title: 'Equation 10, with all repairs but the unit norm',
    finding: { bites: 'ordinary', text: 'v_max returns a unit vector, which is far from a short x even at zero loss.' },
  },
);

export const withoutConstant = entry(
  createVariantWithout('constant', {
    says: 'The repaired bound holds with the constant 1.',
    conclusions: ['error_up_to_sign <= spectral_loss'],
  }),
  sphereExperiment,
  {
    ...withoutRepairMetadata,
    title: 'Equation 10, with all repairs but the constant',
    finding: {
      bites: 'ordinary',
      text: 'A loss just above 1/4 can swap the top two eigenvectors, which makes the squared error 2.',
    },
  },
);

export const withoutSharedDecoder = entry(
  createVariantWithout('shared-decoder', {
    says: 'The repaired bound holds when the loss uses any B and the decoder uses A⁺.',
    premises: ['is_unit_vector == 1'],
  }),
  { ...sphereExperiment, measure: createTieFreeMeasure(multiplyFactors) },
  {
    ...withoutRepairMetadata,
    title: 'Equation 10, with all repairs but the shared decoder',
    finding: {
      bites: 'ordinary',
      text: 'The left side decodes with A⁺ and the right side with a free B. A good B says nothing about A⁺.',
    },
  },
);
