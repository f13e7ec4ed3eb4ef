import { hash } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout } from 'node:timers';
import type { init, Z3_context, Z3_solver } from 'z3-solver';
import { getErrorMessage } from '../../common/errors.ts';
import { MODULE_EXTENSION } from '../../common/package-info.ts';
import type { SmtScript } from './smt-lib.ts';

export type SolverResult =
  /** `core` has the indices of the tracked conditions that the refutation used. */
  | { status: 'unsat'; core: number[] }
  | { status: 'sat'; model: Record<string, number> }
  | { status: 'unknown'; reason: string };

type Z3Instance = Awaited<ReturnType<typeof init>>;
type Z3Api = Z3Instance['Z3'];

/** Enough for the smallest double. An algebraic number gets fewer places, since each costs a bisection. */
const RATIONAL_DECIMAL_PLACES = 340;
const ALGEBRAIC_DECIMAL_PLACES = 40;
const MAX_TIMER_MS = 2 ** 31 - 1;
/** Delay after the timeout before z3 is killed. z3 ignores its timeout while it expands a large polynomial. */
const TERMINATION_GRACE_MS = 1000;

const THREAD_ENTRY = join(import.meta.dirname, `z3-thread${MODULE_EXTENSION}`);

let instance: Z3Instance | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Proofs that share premises repeat many queries. The cache is emptied when it has this many results. */
const MAX_CACHED_RESULTS = 2000;
const cachedResults = new Map<string, SolverResult>();

/** Runs `script` in z3, which is loaded on first use. Its WASM build runs one query at a time, so calls are queued. */
export async function solveScript(script: SmtScript, timeoutMs: number): Promise<SolverResult> {
  const key = hash('sha256', JSON.stringify([script.text, [...script.modelSymbols]]), 'base64');
  const cached = cachedResults.get(key);
  if (cached) return cached;
  const pending = queue.then(() =>
    runQuery(script, Math.min(Math.ceil(timeoutMs), MAX_TIMER_MS - TERMINATION_GRACE_MS)),
  );
  queue = pending.catch(() => undefined);
  const result = await pending;
  if (cachedResults.size >= MAX_CACHED_RESULTS) cachedResults.clear();
  if (result.status !== 'unknown') cachedResults.set(key, result);
  return result;
}

/** Uses one context per query, which frees all of its memory and makes results independent of earlier queries. */
async function runQuery(script: SmtScript, timeoutMs: number): Promise<SolverResult> {
  const { init, killThreads } = await import('z3-solver');
  instance ??= await init({ mainScriptUrlOrBlob: THREAD_ENTRY });
  const { Z3: z3, em } = instance;
  const config = z3.mk_config();
  z3.set_param_value(config, 'timeout', String(timeoutMs));
  z3.set_param_value(config, 'unsat_core', 'true');
  const context = z3.mk_context(config);
  z3.del_config(config);
  // Unlike the default solver, a tactic solver does no work while parsing, so all work runs on a killable thread.
  const tactic = z3.mk_tactic(context, 'smt');
  z3.tactic_inc_ref(context, tactic);
  const solver = z3.mk_solver_from_tactic(context, tactic);
  z3.solver_inc_ref(context, solver);
  try {
    z3.solver_from_string(context, solver, script.text);
    // z3 skips an assertion that it cannot parse, and would then solve a different query.
    const code = z3.get_error_code(context);
    if (code !== 0) throw new Error(`z3 could not parse a formula: ${z3.get_error_msg(context, code)}`);
    const assumptions = (script.trackedIndices ?? []).map((index) =>
      z3.mk_const(context, z3.mk_string_symbol(context, `a${index}`), z3.mk_bool_sort(context)),
    );
    const status = await awaitWithTimeout(
      z3.solver_check_assumptions(context, solver, assumptions),
      timeoutMs + TERMINATION_GRACE_MS,
    );
    if (typeof status === 'string') {
      instance = undefined;
      await killThreads(em);
      return { status: 'unknown', reason: status };
    }
    if (status < 0) return { status: 'unsat', core: extractCore(z3, context, solver) };
    if (status > 0) return { status: 'sat', model: extractModel(z3, context, solver, script) };
    return { status: 'unknown', reason: z3.solver_get_reason_unknown(context, solver).replace('canceled', 'timeout') };
  } finally {
    // A killed instance may still hold its locks, so it is left to the garbage collector.
    if (instance) {
      z3.solver_dec_ref(context, solver);
      z3.tactic_dec_ref(context, tactic);
      z3.del_context(context);
    }
  }
}

/** Resolves to the status from `check`, to its error message, or to 'timeout' after `timeoutMs`. */
async function awaitWithTimeout(check: Promise<number>, timeoutMs: number): Promise<number | string> {
  const { promise, resolve } = Promise.withResolvers<number | string>();
  using _timer = setTimeout(resolve, timeoutMs, 'timeout');
  return await Promise.race([promise, check.catch(getErrorMessage)]);
}

function extractCore(z3: Z3Api, context: Z3_context, solver: Z3_solver): number[] {
  const core = z3.ast_vector_to_string(context, z3.solver_get_unsat_core(context, solver));
  return [...core.matchAll(/\ba(\d+)/g)].map(([, index]) => Number(index));
}

function extractModel(
  z3: Z3Api,
  context: Z3_context,
  solver: Z3_solver,
  { modelSymbols }: SmtScript,
): Record<string, number> {
  const model = z3.solver_get_model(context, solver);
  z3.model_inc_ref(context, model);
  const values = new Map<string, number>();
  for (let i = 0; i < z3.model_get_num_consts(context, model); i++) {
    const constant = z3.model_get_const_decl(context, model, i);
    const symbol = z3.get_symbol_string(context, z3.get_decl_name(context, constant));
    const value = z3.model_get_const_interp(context, model, constant);
    if (value && modelSymbols.has(symbol)) {
      const precision = z3.is_algebraic_number(context, value) ? ALGEBRAIC_DECIMAL_PLACES : RATIONAL_DECIMAL_PLACES;
      values.set(symbol, Number.parseFloat(z3.get_numeral_decimal_string(context, value, precision)));
    }
  }
  z3.model_dec_ref(context, model);
  const assigned = [...modelSymbols].filter(([symbol]) => values.has(symbol));
  return Object.fromEntries(assigned.map(([symbol, text]) => [text, values.get(symbol) as number]));
}
