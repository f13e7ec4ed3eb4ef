import { describe, expect, it } from 'vitest';
import { createRng } from '../../src/random/rng.ts';
import { enumeratePlaneDichotomies, minimizeErrorsByBruteForce } from './brute-force.ts';
import { computeMinMassOutsideCubes } from './fragments.ts';
import { computeGroundTruth } from './ground-truth.ts';
import { computeConfusedMass, computeHalfspaceRisk, computeMassOutside, computeRiskOnCubes } from './risks.ts';
import { createPieces, drawSample } from './shapes.ts';

const createAtom = (point, mass, label) => ({ atom: point, mass, label });
const createHalfspace = (weights, bias) => ({
  weights,
  bias,
  classify: (x) => Number(x.reduce((sum, v, i) => sum + v * weights[i], bias) > 0),
});
const createUnitBox = (n) => createPieces([{ box: [Array(n).fill(0), Array(n).fill(1)], mass: 1, label: 0 }]);

describe('the structure of a distribution', () => {
  const bridged = [
    createAtom([0.1], 0.3, 1),
    createAtom([0.2], 0.3, 0),
    createAtom([0.5], 0.01, 0),
    createAtom([0.8], 0.39, 0),
  ];

  it('computes R_B and R_E', () => {
    expect(computeGroundTruth(bridged, 1 / 3, 1 / 3).R_B).toBeCloseTo(2 * 0.3 * 0.7, 14);
    expect(computeGroundTruth(bridged, 0.2, 0.2).R_B).toBeCloseTo(2 * 0.3 * 0.3, 14);
    expect(computeGroundTruth(bridged, 0.05, 0.05)).toMatchObject({ R_B: 0, R_E: 0.3, R_A: 0 });
  });

  it('joins boxes by their nearest points', () => {
    const boxes = [
      {
        box: [
          [0, 0],
          [0.2, 0.2],
        ],
        mass: 1,
        label: 0,
      },
      {
        box: [
          [0.5, 0.6],
          [1, 1],
        ],
        mass: 1,
        label: 1,
      },
    ];
    expect([0.49, 0.51].map((gamma) => computeGroundTruth(boxes, 0.1, gamma).R_B)).toEqual([0, 0.5]);
  });

  it('separates a central atom from a ring whose bounding box contains it', () => {
    const shapes = [{ ring: [0.5, 0.5], radius: 0.3, atoms: 20, mass: 1, label: 0 }, createAtom([0.5, 0.5], 1, 1)];
    expect(new Set(computeGroundTruth(shapes, 0.1, 0.1).fragments.map(({ component }) => component)).size).toBe(2);
  });

  it('computes R_A on a line as the minimum gap mass', () => {
    expect(computeGroundTruth(bridged, 1 / 3, 1 / 3).R_A).toBeCloseTo(0.01, 14);
    const thin = [createAtom([0], 0.4945, 0), createAtom([1], 0.4945, 0), { box: [[0], [1]], mass: 0.011, label: 0 }];
    expect(computeGroundTruth(thin, 0.5, 0.5).R_A).toBeCloseTo(0.0055, 14);
  });

  it('excludes the lower-mass end of a short component', () => {
    expect(computeGroundTruth([createAtom([0.45], 0.2, 0), createAtom([0.5], 0.8, 0)], 0.1, 0.1).R_A).toBeCloseTo(
      0.2,
      14,
    );
  });

  it('leaves R_A undefined for one component in the plane', () => {
    expect(
      computeGroundTruth([createAtom([0.1, 0.1], 1, 0), createAtom([0.2, 0.1], 1, 0)], 0.2, 0.2).R_A,
    ).toBeUndefined();
  });

  it('has a repaired class if and only if the support meets two cubes', () => {
    expect([0.5, 1].map((s) => computeMinMassOutsideCubes(computeGroundTruth(bridged, s, s).fragments, s))).toEqual([
      0, 1,
    ]);
  });
});

describe('risks', () => {
  it('count the atoms that share a code', () => {
    const { fragments } = computeGroundTruth(
      [createAtom([0.01, 0.01], 0.4, 1), createAtom([0.09, 0.09], 0.4, 0), createAtom([0.55, 0.55], 0.2, 0)],
      0.1,
      0.07,
    );
    const encodePoint = ([x]) => (x < 0.1 ? 0 : -1);
    expect([
      computeMassOutside(fragments, encodePoint),
      computeConfusedMass(fragments, encodePoint),
      computeRiskOnCubes(fragments, () => 0),
    ]).toEqual([0.2, 0.8, 0.4]);
  });

  it('split a box along the faces of the cubes', () => {
    const { fragments } = computeGroundTruth(
      [
        {
          box: [
            [0.2, 0.5],
            [0.7, 1],
          ],
          mass: 1,
          label: 0,
        },
      ],
      0.3,
      0.3,
    );
    expect(computeMassOutside(fragments, ([x, y]) => (x < 0.3 && y > 0.9 ? -1 : 0))).toBeCloseTo(0.2 * 0.2, 14);
  });

  it('match the volumes of known parts of a cube', () => {
    expect(computeHalfspaceRisk(createUnitBox(2), createHalfspace([1, 1], -1.5))).toBeCloseTo(1 / 8, 14);
    expect(computeHalfspaceRisk(createUnitBox(3), createHalfspace([-1, -1, -1], 1))).toBeCloseTo(1 / 6, 14);
    expect(computeHalfspaceRisk(createUnitBox(3), createHalfspace([1, 1e-15, 0], -0.25))).toBeCloseTo(0.75, 14);
  });

  it('agree with a large sample from boxes', () => {
    const rng = createRng(1);
    const pieces = createPieces([
      {
        box: [
          [0.1, 0.2, 0],
          [0.9, 0.5, 1],
        ],
        mass: 3,
        label: 1,
      },
      createAtom([0.3, 0.3, 0.9], 1, 0),
    ]);
    const { points, weights, labels } = drawSample(pieces, 40_000, rng);
    for (let round = 0; round < 5; round++) {
      const normal = [rng.normal(), rng.normal(), rng.normal()];
      const h = createHalfspace(normal, -0.4 * (normal[0] + normal[1] + normal[2]));
      const errorWeight = weights.reduce(
        (sum, weight, i) => sum + weight * Math.abs(h.classify(points[i]) - labels[i]),
        0,
      );
      expect(Math.abs(errorWeight / 40_000 - computeHalfspaceRisk(pieces, h))).toBeLessThan(0.01);
    }
  });
});

describe('the brute-force learner', () => {
  it("finds Cover's m(m − 1) + 2 dichotomies in general position, and 2m on a line", () => {
    const rng = createRng(2);
    expect(enumeratePlaneDichotomies(Array.from({ length: 9 }, () => [rng(), rng()])).size).toBe(74);
    expect(enumeratePlaneDichotomies([0, 1, 2, 3, 4].map((t) => [t, 2 * t])).size).toBe(10);
  });

  it('finds the same minimum by Fourier-Motzkin elimination as by planar enumeration', () => {
    const rng = createRng(3);
    for (let round = 0; round < 20; round++) {
      const points = Array.from({ length: 7 }, () => [rng.int(0, 3), rng.int(0, 3)]);
      const sample = { points, weights: points.map(() => rng.int(1, 9)), labels: points.map(() => rng.int(0, 1)) };
      const embedded = points.map(([x, y]) => [x, y, x - y]);
      expect(minimizeErrorsByBruteForce({ ...sample, points: embedded })).toBe(minimizeErrorsByBruteForce(sample));
    }
  });
});
