export { compareDistributions } from './comparison.ts';
export { distributedAs } from './distributed-as.ts';
export { always, probably } from './failure-rate.ts';
export { onAverage } from './mean.ts';
