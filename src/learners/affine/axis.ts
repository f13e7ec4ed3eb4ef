/** One coordinate of each point, unchanged and scaled to [-1, 1]: `scaled` is `(exact - centre) / radius`, rounded. */
export interface ScaledAxis {
  exact: Float64Array;
  scaled: Float64Array;
  centre: number;
  radius: number;
}

/** Centres on the mean, which minimises the points' displacement when a boundary rotates about the origin. */
export function scaleAxis(exact: Float64Array): ScaledAxis {
  let centre = 0;
  for (let i = 0; i < exact.length; i++) centre += exact[i] / exact.length;
  let radius = Number.MIN_VALUE;
  for (let i = 0; i < exact.length; i++) radius = Math.max(radius, Math.abs(exact[i] - centre));
  const scaled = new Float64Array(exact.length);
  for (let i = 0; i < exact.length; i++) scaled[i] = (exact[i] - centre) / radius;
  return { exact, scaled, centre, radius };
}

export function selectValues(values: Float64Array, ids: readonly number[], stride = 1, offset = 0): Float64Array {
  const selected = new Float64Array(ids.length);
  for (let i = 0; i < ids.length; i++) selected[i] = values[ids[i] * stride + offset];
  return selected;
}
