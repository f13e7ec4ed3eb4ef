import { computeDistance } from '../../../oracles/manifold/geometry.ts';
import { figure, type Layer, type Picture, type Rng } from '../../../src/index.ts';
import {
  type AffineFit,
  type Clusters,
  findClusters,
  fitAffine,
  oneHotMap,
  regionsOf,
} from '../../../src/learners/cluster/index.ts';
import { projectToPlane } from '../manifold/picture.ts';
import { drawBestLine } from './best-line.ts';

const SIDE = 0.1;

/** Angles are stratified, so that the ring is connected for every seed with few enough points for a legible graph. */
function sampleAnnulus(count: number, inner: number, outer: number, rng: Rng): number[][] {
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * (i + rng.real(0, 0.8))) / count;
    const radius = Math.sqrt(rng.real(inner ** 2, outer ** 2));
    return [0.5 + radius * Math.cos(angle), 0.5 + radius * Math.sin(angle)];
  });
}

const formatClusterName = (cluster: number): string => `cluster ${cluster + 1}`;

function drawGraph(points: number[][], { gamma, componentOfPoint }: Clusters): Layer {
  const data = points.flatMap((from, i) =>
    points
      .slice(0, i)
      .filter((to) => computeDistance(from, to) <= gamma)
      .flatMap((to) => [from, to, [NaN, NaN]])
      .map((point) => ({ ...projectToPlane(point), series: formatClusterName(componentOfPoint[i]) })),
  );
  return { mark: 'line', data };
}

function drawRegions(clusters: Clusters): Layer {
  const data = regionsOf(clusters).flatMap((cubes, cluster) =>
    cubes.map((cube) => {
      const [x1, y1] = clusters.cubes.getPosition(cube).map((steps) => steps * SIDE);
      return { x1, y1, x2: x1 + SIDE, y2: y1 + SIDE, series: formatClusterName(cluster) };
    }),
  );
  return { mark: 'boxes', data };
}

function drawFigure3(rng: Rng): Picture[] {
  const [ring, core] = [sampleAnnulus(46, 0.35, 0.42, rng), sampleAnnulus(30, 0, 0.15, rng)];
  const points = [...ring, ...core];
  const labels = points.map((_, i) => (i < ring.length ? 0 : 1));
  const clusters = findClusters(points, { s: SIDE });
  const codes = points.map(oneHotMap(clusters));
  const [onInputs, onCodes] = [points, codes].map((sample) => fitAffine(sample, labels));
  const drawPoints = (sample: number[][], weight?: number): Layer => ({
    mark: 'points',
    data: sample.map((point, i) => ({
      ...projectToPlane(point),
      weight,
      series: formatClusterName(clusters.componentOfPoint[i]),
    })),
  });
  const errors = ({ errors }: AffineFit): string => `the best line errs on ${errors} of ${points.length} points`;
  return [
    {
      title: `Inputs: ${errors(onInputs)}`,
      square: true,
      x: { label: 'x₁', domain: [0, 1] },
      y: { label: 'x₂', domain: [0, 1] },
      layers: [
        { mark: 'grid', side: SIDE },
        drawRegions(clusters),
        drawGraph(points, clusters),
        drawPoints(points),
        drawBestLine(onInputs),
      ],
    },
    {
      title: `Features: ${errors(onCodes)}`,
      square: true,
      x: { label: 'z₁', domain: [-0.25, 1.25] },
      y: { label: 'z₂', domain: [-0.25, 1.25] },
      layers: [drawPoints(codes, 1), drawBestLine(onCodes)],
    },
  ];
}

export const figure3 = figure({
  id: 'feature-learning/theorem-3/figure-3',
  title: 'Figure 3: from clusters to one-hot codes',
  caption:
    'Algorithm 2 runs on a ring round a core, with s = 0.1 and the repaired radius γ = s√n. It joins the points ' +
    'within γ of each other, and each component’s cubes form a region. The feature map sends a whole region to one ' +
    'code. The ring and the core have different labels, and the dashed lines minimise the 0/1 loss exactly.',
  draw: drawFigure3,
});
