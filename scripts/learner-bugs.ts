/** A bug in `src/learners/FILE`: the text `original`, which must occur exactly once, becomes `replacement`. */
export type Bug = readonly [description: string, file: string, original: string, replacement: string];

/** The bugs that the entries on the learners were written to catch. */
// biome-ignore format: a table
export const KNOWN_BUGS: readonly Bug[] = [
  ['weights are ignored in the one-hot fit', 'affine/one-hot.ts', '[codes[i] + 1] += weights[i]', '[codes[i] + 1] += 1'],
  ['weights are ignored in the nearest-neighbour vote', 'manifold/kd-nodes.ts', '(2 * labels[i] - 1) * weights[i]', '2 * labels[i] - 1'],
  ['the arc length is Manhattan', 'manifold/feature-map.ts', 'stepCount * Math.sqrt(k)', 'stepCount * k'],
  ['rescaling replaces the projection', 'autoencoder/trace-norm-ball.ts', 'const threshold = computeSoftThreshold(termNorms, map.termCount, this.radius);\n    for (let j = map.termCount - 1; j >= 0; j--) {', 'const factor = this.radius / this.computeTermNorms(termNorms);\n    for (let j = map.termCount - 1; j >= 0; j--) {\n      const threshold = (1 - factor) * termNorms[j];'],
  ['α is doubled', 'bounds/alpha.ts', 'return k * -Math.expm1', 'return 2 * k * -Math.expm1'],
];

/** Written after the entries, and spread over the directories roughly by their size. Each changes some result. */
// biome-ignore format: a table
export const FRESH_BUGS: readonly Bug[] = [
  ['labels are not filtered with the points of weight 0', 'points.ts', 'if (points.weights[i] > 0) keptLabels[size++] = label;', 'keptLabels[size++] = label;'],
  ['a coordinate of 1 gets a cube of its own', 'grid.ts', 'axisIndex < cubesPerAxis ? axisIndex', 'axisIndex <= cubesPerAxis ? axisIndex'],

  ['the printed cells are too large to be cliques', 'cluster/clusters.ts', 'options.s / points.dimension)', 'options.s / Math.sqrt(points.dimension))'],
  ['the exhaustive pass is skipped', 'cluster/components.ts', '  graph.mergeAdjacentCells(true);\n', ''],
  ['the box test forgets that gaps are doubled', 'cluster/cell-tree.ts', 'sum <= 4 * squaredRadius', 'sum <= 2 * squaredRadius'],
  ['two points outside every cluster have a kernel of 1', 'cluster/features.ts', ' && cluster >= 0 ? 1 : 0', ' ? 1 : 0'],
  ['β is a fraction of the row count', 'cluster/beta.ts', 'lowerBound / points.totalWeight', 'lowerBound / points.size'],

  ['conflicting duplicates cost nothing', 'affine/problem.ts', '    unavoidableErrors += Math.min(positiveWeight, negativeWeight);\n', ''],
  ['the last split on a line is not tried', 'affine/threshold.ts', 'splitIndex < ids.length;', 'splitIndex < ids.length - 1;'],
  ['a hyperplane is never flipped', 'affine/exact.ts', 'unflippedErrors <= flippedErrors ? hyperplane : hyperplane.negate()', 'hyperplane'],
  ['a band bound lacks an absolute value', 'affine/plane-bounds.ts', 'slopeRadius * Math.abs(x[id]) + margin', 'slopeRadius * x[id] + margin'],
  ['steep lines are not searched', 'affine/plane-search.ts', '[createChart(x, y), createChart(y, x)]', '[createChart(x, y)]'],
  ['a conflict counts its greatest weight', 'affine/error-bounds.ts', 'Math.min(...conflict.map(', 'Math.max(...conflict.map('],

  ['a tied vote gives label 1', 'manifold/nearest-neighbour.ts', '(point) > 0', '(point) >= 0'],
  ['the far child is pruned by an unsquared gap', 'manifold/kd-tree.ts', '- x;\n      if (otherAxesBound + gap * gap >', '- x;\n      if (otherAxesBound + gap >'],
  ['a duplicate overwrites the vote', 'manifold/bucket-index.ts', 'votes[index - 1] += vote;', 'votes[index - 1] = vote;'],
  ['the least weight is the greatest', 'manifold/feature-map.ts', 'Math.min(minWeight, weight)', 'Math.max(minWeight, weight)'],
  ['the incomplete beta function is off by one', 'manifold/density-threshold.ts', 'evaluateBetaFraction(count, size - count + 1, p)', 'evaluateBetaFraction(count, size - count, p)'],
  ['a path has as many steps as cubes', 'manifold/path-search/path-search.ts', 'maxSides - (cubes.count - 1)', 'maxSides - cubes.count'],
  ['one diagonal direction is no edge', 'manifold/path-search/cube-graph.ts', 'getPosition(b, axis) < getPosition(a, axis) - 1', 'getPosition(b, axis) < getPosition(a, axis)'],
  ['a block with two cut vertices counts as a branch', 'manifold/path-search/blocks.ts', 'cutVertices.some((list) => list.length > 2)', 'cutVertices.some((list) => list.length > 1)'],
  ['the ends of a large block are not renumbered', 'manifold/path-search/block-search.ts', 'this.ends.map((end) => order.indexOf(end))', 'this.ends'],

  ['the gradient lacks its factor of 2', 'autoencoder/descent.ts', '2 * learningRate * penalisedResidual[i]', 'learningRate * penalisedResidual[i]'],
  ['the average loses the removed terms', 'autoencoder/factored-map.ts', '.add(this.removedTotal.toMatrix())', ''],
  ['PCA squares the weights', 'autoencoder/pca.ts', 'Math.sqrt(weight / points.totalWeight)', 'weight / points.totalWeight'],
  ['the spectral loss ignores negative eigenvalues', 'autoencoder/relaxed-loss.ts', 'values[0] >= -values[last] ? 0 : last', 'values[0] >= values[last] ? 0 : last'],
  ['the eigenvectors lose the signs of u', 'linear-algebra/rank-one-eigen.ts', 'Math.sign(u[active[j]]) * Math.sqrt(product)', 'Math.sqrt(product)'],
  ['a flushed batch is not cleared', 'linear-algebra/outer-product-sum.ts', '    this.leftVectors.fill(0);\n', ''],

  ['the risk has no bin for the points outside the clusters', 'bounds/formulas.ts', 'alpha(k + 1, m_l, delta / 3)', 'alpha(k, m_l, delta / 3)'],
  ['the binomial limit spends all of δ', 'bounds/holdout-formulas.ts', 'binomialUpper(outside, m_u, delta / 3)', 'binomialUpper(outside, m_u, delta)'],
  ['the bisection returns its lower end', 'bounds/min-sample-size.ts', '  return high;', '  return low;'],

  ['δ is divided among the unselected bounds too', 'selection/algorithm-1.ts', 'delta / selectedBounds.length', 'delta / dictionary.length'],
  ['m_u counts rows, and not their weight', 'selection/algorithm-1.ts', 'm_u: sample.totalWeight', 'm_u: sample.size'],
  ['the features skip the scaling to the unit cube', 'selection/recommend.ts', "learner === 'identity' ? point : normalizePoint(point, ranges)", 'point'],
  ['the held-out rows also certify', 'selection/holdout-selection.ts', 'sliceRows(rows, holdoutSize)', 'sliceRows(rows, 0)'],
  ['the rows are not shuffled', 'selection/split.ts', 'rng.int(0, row)', 'row'],
  ['the lower bound on the raw inputs uses rows that β did not see', 'selection/gap.ts', 'Math.min(SCREENING_ROWS, m_u));\n  const { beta, exact, hasSmallCluster } =\n    screening.beta > 0 && m_u > SCREENING_ROWS ?', 'Math.min(SCREENING_ROWS, m_u));\n  const { beta, exact, hasSmallCluster } =\n    screening.beta === 0 && m_u > SCREENING_ROWS ?'],
  ['the fast path of the cover uses cubes that are too large', 'selection/holdout/holdout-bound.ts', 'radius / Math.sqrt(centres.dimension + 0.01)', 'radius'],
  ['the box distance is not halved', 'selection/holdout/point-tree.ts', 'return sum / 4;', 'return sum;'],
  ['the spanning tree is not sorted', 'selection/holdout/spanning-tree.ts', 'return edges.sort((a, b) => a.length - b.length);', 'return edges;'],
];
