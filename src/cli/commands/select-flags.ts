import { createValueError, InputError } from '../../common/errors.ts';
import { requireInteger } from '../../common/validation.ts';
import type { Range } from '../../learners/selection/normalize.ts';
import { type RecommendOptions, requireRecommendOptions } from '../../learners/selection/recommend.ts';
import type { DecimalMark } from '../../select/table/numbers.ts';
import type { TextOptions } from '../../select/table/read-text.ts';
import type { TableOptions } from '../../select/table/table.ts';
import { parseNumericExpression } from '../parse-number.ts';

type NumberFlag = 'target' | 'delta' | 'side' | 'gamma' | 'j' | 'epsB' | 'maxClusters';
type TextFlag = 'columns' | 'delimiter' | 'encoding' | 'range' | 'seed' | 'features' | 'apply';

export interface SelectFlags extends Partial<Record<NumberFlag | TextFlag, string>> {
  labels: string;
  out: string;
  page: boolean;
  decimal?: DecimalMark;
  dropIncomplete?: boolean;
  json?: boolean;
}

export function parseRecommendOptions(flags: SelectFlags): RecommendOptions {
  if (flags.apply && !flags.features) throw new InputError('--apply needs --features, to say where to write');
  const parseFlag = (flag: string, text?: string): number | undefined =>
    text === undefined ? undefined : parseNumericExpression(flag, text);
  const options = {
    labels: parseNumericExpression('--labels', flags.labels),
    target: parseFlag('--target', flags.target),
    delta: parseFlag('--delta', flags.delta),
    s: parseFlag('--side', flags.side),
    gamma: parseFlag('--gamma', flags.gamma),
    j: parseFlag('--j', flags.j),
    eps_B: parseFlag('--eps-b', flags.epsB),
    maxClusters: parseFlag('--max-clusters', flags.maxClusters),
    range: flags.range?.split(',').map(parseRange),
    seed: flags.seed,
  };
  requireInteger('--labels', options.labels, 1);
  requireRecommendOptions(options);
  return options;
}

function parseRange(text: string): Range {
  const bounds = text.split(':');
  if (bounds.length !== 2) throw createValueError('--range', 'low:high, or several of those with commas between', text);
  return [parseNumericExpression('--range', bounds[0]), parseNumericExpression('--range', bounds[1])];
}

export function parseTableOptions({
  columns,
  delimiter,
  decimal,
  dropIncomplete,
  encoding,
}: SelectFlags): TableOptions & TextOptions {
  const delimiterByName: Record<string, string> = { tab: '\t', space: ' ' };
  return {
    columns: columns?.split(',').map((name) => name.trim()),
    delimiter: delimiter && (delimiterByName[delimiter] ?? delimiter),
    decimal,
    dropIncomplete,
    encoding,
  };
}
