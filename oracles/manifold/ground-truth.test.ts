import { describe, expect, it } from 'vitest';
import { computeMinCubePathRisk, computeMinCurveRisk } from './best-curve.ts';
import { GroundTruth } from './ground-truth.ts';
import { computeClassifierRisk, computeMassOffTube } from './risks.ts';

const expectExactBracket = (value) => ({ lower: expect.closeTo(value, 12), upper: expect.closeTo(value, 12) });

describe('five atoms on a line, with s = 0.1 and j = 1', () => {
  const atoms = [
    { x: [0.05], mass: 0.4, ones: 0 },
    { x: [0.14], mass: 0.3, ones: 0 },
    { x: [0.23], mass: 0.2, ones: 1 },
    { x: [0.39], mass: 0.04, ones: 1 },
    { x: [0.95], mass: 0.06, ones: 0.5 },
  ];
  const truth = new GroundTruth(atoms, 0.1, 1);
  const curve = truth.evaluateCurve({
    centres: [[0.05], [0.15], [0.25], [0.35]],
    feature: ([x]) => (x < 0.4 ? Math.floor(x * 10) / 10 : -9),
  });

  it.each(['lower', 'upper'])('has the R_B and R_C derived from the definitions (%s bound)', (bracketEnd) => {
    // The first three are within 0.2 of the other label. The last disagrees with itself, until r exceeds its mass.
    expect(truth.R_B(0.01, bracketEnd)).toBeCloseTo(0.96, 12);
    expect(truth.R_B(0.1, bracketEnd)).toBeCloseTo(0.9, 12);
    // For r > 0.04 the fourth atom is disconnected from itself and from the third. For r > 0.06 so is the last.
    expect([0.01, 0.05, 0.1].map((r) => curve.R_C(r, bracketEnd))).toEqual(
      [0, 0.24, 0.3].map((risk) => expect.closeTo(risk, 12)),
    );
  });

  it('has the masses off the curve, and the risk of a threshold', () => {
    expect([curve.massOffTube, curve.massOffCubes]).toEqual([0.06, 0.06]);
    expect(computeClassifierRisk(atoms, ([x]) => Number(x > 0.1))).toBeCloseTo(0.33, 12);
  });

  it('has an exact R_A in both classes', () => {
    expect(computeMinCurveRisk(atoms, 0.1, 5)).toEqual(expectExactBracket(0.1));
    expect(computeMinCurveRisk(atoms, 0.1, 0.07)).toEqual(expectExactBracket(0.3));
    expect(computeMinCubePathRisk(atoms, 0.1, 5)).toEqual(expectExactBracket(0.06));
    expect(computeMinCubePathRisk(atoms, 0.1, 0.2)).toEqual(expectExactBracket(0.1));
    expect(computeMinCubePathRisk(atoms, 0.1, 0.07)).toEqual(expectExactBracket(0.6));
  });
});

describe('in the plane', () => {
  const corners = [
    { x: [0.01, 0.01], mass: 0.5 },
    { x: [0.19, 0.19], mass: 0.5 },
  ];

  it('lets a printed curve cover only one of two separated atoms, and a path of cubes both', () => {
    expect(computeMinCurveRisk(corners, 0.1, 20)).toEqual(expectExactBracket(0.5));
    expect(computeMinCubePathRisk(corners, 0.1, 20)).toEqual(expectExactBracket(0));
    expect(computeMinCubePathRisk(corners, 0.1, 0.14)).toEqual(expectExactBracket(0.5));
  });

  it('counts an atom beside the cubes as in the tube', () => {
    const atoms = [...corners.slice(0, 1), { x: [0.11, 0.09], mass: 0.3 }, { x: [0.19, 0.01], mass: 0.2 }];
    expect(
      computeMassOffTube(
        atoms,
        [
          [0.05, 0.05],
          [0.15, 0.15],
        ],
        0.1,
      ),
    ).toBe(0.2);
    expect(computeMassOffTube(atoms, [[0.05, 0.05]], 0.1)).toBe(0.5);
  });

  it('routes d through the centres where the straight path leaves the balls', () => {
    const atoms = [
      [0.001, 0.001],
      [0.199, 0.199],
      [0.299, 0.001],
      [0.399, 0.199],
    ].map((x) => ({ x, mass: 0.25 }));
    const centres = [
      [0.05, 0.05],
      [0.15, 0.15],
      [0.25, 0.05],
      [0.35, 0.15],
    ];
    const curve = new GroundTruth(atoms, 0.1, 5).evaluateCurve({
      centres,
      feature: ([x]) => Math.floor(x * 10) * 0.1 * Math.SQRT2,
    });
    expect([curve.R_C(0.25, 'upper'), curve.R_C(0.26, 'lower')]).toEqual([0, 1]);
  });
});
