/** A joint distribution: one row for each input, one column for each label. */
export type JointDistribution = number[][];

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

/** The joint distribution of z and y, where input x becomes z with probability `channel[x][z]`. */
export function applyChannel(joint: JointDistribution, channel: number[][]): JointDistribution {
  return channel[0].map((_, z) => joint[0].map((_, y) => sum(joint.map((row, x) => row[y] * channel[x][z]))));
}

/** The minimum risk of any classifier, where predicting a for label y costs `loss[a][y]`. */
export function computeBayesRisk(joint: JointDistribution, loss: number[][]): number {
  return sum(joint.map((row) => Math.min(...loss.map((costs) => sum(row.map((mass, y) => mass * costs[y]))))));
}

/** In nats. */
export function computeMutualInformation(joint: JointDistribution): number {
  const labelMarginal = joint[0].map((_, y) => sum(joint.map((row) => row[y])));
  return sum(
    joint.flatMap((row) => row.map((mass, y) => (mass > 0 ? mass * Math.log(mass / sum(row) / labelMarginal[y]) : 0))),
  );
}
