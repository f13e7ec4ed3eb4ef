import { figure, type Layer, type Picture, type Rng } from '../../../src/index.ts';
import { findCurve, nearestAlongCurve, nearestNeighbour } from '../../../src/learners/manifold/index.ts';
import { drawCurveLayers, projectToPlane } from '../manifold/picture.ts';
import { RIVER, riverAtoms } from './river.ts';

const POINTS_PER_CUBE = 5;

/** x′ is near x in the plane but on another segment of the curve. x″ is three cubes from x on the same segment. */
const [x, nearestInPlane, nearestOnCurve] = [
  [0.55, 0.48],
  [0.55, 0.72],
  [0.85, 0.45],
];
const labeled = { points: [nearestInPlane, nearestOnCurve], labels: [1, 0] };

function drawMarkedPoints(project: (point: number[]) => { x: number; y: number }): Layer {
  const names = ['x, with label 0', 'x′, labeled 1', 'x″, labeled 0'];
  return {
    mark: 'points',
    data: [x, nearestInPlane, nearestOnCurve].map((point, i) => ({ ...project(point), weight: 1, series: names[i] })),
  };
}

function drawFigure6(rng: Rng): Picture[] {
  const { s, gamma } = RIVER;
  const jitterPoint = (centre: readonly number[]): number[] => centre.map((value) => value + rng.real(-0.4, 0.4) * s);
  const sample = riverAtoms.flatMap((atom) => Array.from({ length: POINTS_PER_CUBE }, () => jitterPoint(atom.x)));
  const test = findCurve(sample, { s, gamma });
  if (test.outcome !== 'passed') throw new Error(`Algorithm 3 found no curve: ${test.reason}`);
  const { curve } = test;
  const projectOntoFeature = (point: number[]): { x: number; y: number } => ({ x: curve.feature(point), y: 0 });
  const onInputs = nearestNeighbour(labeled.points, labeled.labels)(x);
  const onFeatures = nearestAlongCurve(curve, labeled.points, labeled.labels)(x);
  const [cubes, line] = drawCurveLayers(curve.centres, s);
  const drawUnlabeledPoints = (project: typeof projectOntoFeature): Layer => ({
    mark: 'points',
    data: sample.map((point) => ({ ...project(point), series: 'unlabeled sample' })),
  });
  const intervals = curve.arcLengths.map((arcLength) => ({
    x1: arcLength - s / 2,
    x2: arcLength + s / 2,
    y1: -s,
    y2: s,
    series: 'cubes of the curve',
  }));
  return [
    {
      title: `Inputs: the nearest neighbour gives x the label ${onInputs}`,
      square: true,
      x: { label: 'x₁', domain: [0, 1] },
      y: { label: 'x₂', domain: [0, 1] },
      layers: [
        { mark: 'grid', side: s },
        cubes,
        line,
        drawUnlabeledPoints(projectToPlane),
        drawMarkedPoints(projectToPlane),
      ],
    },
    {
      title: `Feature: the nearest neighbour gives x the label ${onFeatures}`,
      square: true,
      x: { label: 'f(x), the distance along the curve', domain: [-s, curve.length + s] },
      y: { label: '', domain: [-0.4, 0.4] },
      layers: [
        { mark: 'boxes', data: intervals },
        { mark: 'line', data: curve.centres.map((centre) => ({ ...projectOntoFeature(centre), series: 'curve' })) },
        drawUnlabeledPoints(projectOntoFeature),
        drawMarkedPoints(projectOntoFeature),
      ],
    },
  ];
}

export const figure6 = figure({
  id: 'feature-learning/theorem-13/figure-6',
  title: 'Figure 6: from a river to the distance along it',
  caption:
    'Algorithm 3 runs with s = 0.1 on points along a river, and returns a curve through their cubes. In the plane ' +
    'the labeled point nearest to x is x′, on another reach. Along the curve it is x″, which shares x’s label.',
  draw: drawFigure6,
});
