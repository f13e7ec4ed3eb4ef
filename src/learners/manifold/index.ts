export { nearestAlongCurve } from './curve-classifier.ts';
export { densityThreshold } from './density-threshold.ts';
export type { Curve } from './feature-map.ts';
export { type CurveOptions, type CurveTest, DEFAULT_WORK_LIMIT, findCurve } from './find-curve.ts';
export { nearestNeighbour } from './nearest-neighbour.ts';
export type { Obstacle } from './path-search/path-search.ts';
