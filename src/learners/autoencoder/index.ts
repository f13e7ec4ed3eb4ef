export { type DescentOptions, OnlineDescent } from './descent.ts';
export { lift, reshape, vMax } from './lift.ts';
export { type Autoencoder, fitPca, type Pca } from './pca.ts';
export type { RelaxedLoss } from './relaxed-loss.ts';
export { fitSpectralAutoencoder, fitTracelessAutoencoder, type SpectralOptions } from './spectral.ts';
