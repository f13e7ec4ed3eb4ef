export * from './autoencoder/index.ts';
export { alpha } from './bounds/alpha.ts';
export * from './cluster/index.ts';
export * from './manifold/index.ts';
export * from './selection/index.ts';
