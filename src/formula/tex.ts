import { type Binder, CONDITIONAL, type Expr, isComparison, type Operator } from './expr.ts';

const GREEK_LETTERS = new Set(
  (
    'alpha beta gamma delta zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega ' +
    'Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega'
  ).split(' '),
);

const DECORATIONS = new Map<string, (symbol: string) => string>([
  ['hat', (symbol) => `\\hat{${symbol}}`],
  ['bar', (symbol) => `\\bar{${symbol}}`],
  ['star', (symbol) => `{${symbol}^{*}}`],
]);

const OPERATOR_SYMBOLS: Partial<Record<Operator, string>> = {
  '<=': '\\le',
  '>=': '\\ge',
  '==': '=',
  '!=': '\\ne',
  '&&': '\\land',
  '||': '\\lor',
};

const BRACKETS = new Map<string, [string, string]>([
  ['abs', ['|', '|']],
  ['ceil', ['\\lceil', '\\rceil']],
  ['floor', ['\\lfloor', '\\rfloor']],
]);

function formatTextName(name: string): string {
  return `\\text{${name.replace(/(?<=[^_])_(?=[^_])/g, ' ').replace(/[_$]/g, '\\$&')}}`;
}

function findSymbol(name: string): string | undefined {
  if (name === 'eps' || name === 'epsilon') return '\\varepsilon';
  if (GREEK_LETTERS.has(name)) return `\\${name}`;
  return /^([a-z]|[A-Z]{1,2}|\d+)$/.test(name) ? name : undefined;
}

/** `eps_max` becomes ε with a subscript, `L_hat` gets a hat accent, and `trace_norm` becomes upright text. */
function formatName(name: string): string {
  const [, base, suffix] = /^([a-zA-Z]+)(?:_([a-zA-Z\d]+))?$/.exec(name.replace(/^([a-zA-Z])(\d+)$/, '$1_$2')) ?? [];
  const symbol = base && findSymbol(base);
  if (!symbol) return formatTextName(name);
  if (suffix === undefined) return symbol;
  return DECORATIONS.get(suffix)?.(symbol) ?? `${symbol}_{${findSymbol(suffix) ?? formatTextName(suffix)}}`;
}

function formatNumberLiteral(value: number): string {
  const [mantissa, exponent] = String(value).split('e');
  if (exponent === undefined) return Number.isFinite(value) ? mantissa : '\\infty';
  return `${mantissa === '1' ? '' : `${mantissa} \\cdot `}10^{${Number(exponent)}}`;
}

/** `\left` and `\right` add horizontal space, so they are used only around fractions. */
function wrapInBrackets(tex: string, [open, close] = ['(', ')']): string {
  return tex.includes('\\frac') ? `\\left${open} ${tex} \\right${close}` : `{${open} ${tex} ${close}}`;
}

const [IMPLICATION, OR, AND, RELATION, SUM, PRODUCT, STACKED, ATOM] = [0, 1, 2, 3, 4, 5, 6, 7];
const PRECEDENCE = { '||': OR, '&&': AND, '+': SUM, '-': SUM, '*': PRODUCT, '/': STACKED, '**': STACKED };

function getOperatorPrecedence(operator: Operator): number {
  return isComparison(operator) ? RELATION : PRECEDENCE[operator];
}

/** Precedence of the typeset form. A fraction needs no brackets, except as the base of a power. */
function getPrecedence(expr: Expr): number {
  switch (expr.type) {
    case 'binary':
      return getOperatorPrecedence(expr.operator);
    case 'unary':
      return SUM;
    case 'binder':
      return expr.operator === 'sum' ? SUM : IMPLICATION;
    case 'number':
      return String(expr.value).includes('e') ? PRODUCT : ATOM;
    default:
      if (expr.type === 'call' && isPowerCall(expr.name, expr.args)) return STACKED;
      return expr.type === 'call' && expr.name === 'implies' ? IMPLICATION : ATOM;
  }
}

function formatOperand(expr: Expr, minPrecedence: number): string {
  return getPrecedence(expr) < minPrecedence ? wrapInBrackets(formatAsTex(expr)) : formatAsTex(expr);
}

function isPowerCall(name: string, args: Expr[]): boolean {
  return name === 'pow' && args.length === 2;
}

function formatBinder({ operator, index, from, to, body }: Binder): string {
  const [name, first, last] = [formatName(index), formatAsTex(from), formatAsTex(to)];
  if (operator === 'sum') return `\\sum_{${name} = ${first}}^{${last}} ${formatOperand(body, PRODUCT)}`;
  return `\\forall ${name} = ${first}, \\dots, ${last} :\\; ${formatAsTex(body)}`;
}

function formatCall(name: string, args: Expr[]): string {
  if (isPowerCall(name, args)) return formatBinary('**', args[0], args[1]);
  if (name === CONDITIONAL) {
    const [condition, ifTrue, ifFalse] = args.map(formatAsTex);
    return `\\begin{cases} ${ifTrue} & \\text{if } ${condition} \\\\ ${ifFalse} & \\text{otherwise} \\end{cases}`;
  }
  const argumentsTex = args.map(formatAsTex).join(', ');
  if (name === 'implies') return args.map((arg) => formatOperand(arg, OR)).join(' \\Rightarrow ');
  if (name === 'log2') return `\\text{log}_{2}${wrapInBrackets(argumentsTex)}`;
  if (name === 'sqrt') return `\\sqrt{${argumentsTex}}`;
  if (name === 'exp' && argumentsTex === '1') return '\\mathrm{e}';
  if (name === 'mean') return `\\mathrm{E}${wrapInBrackets(argumentsTex, ['[', ']'])}`;
  return BRACKETS.has(name)
    ? wrapInBrackets(argumentsTex, BRACKETS.get(name))
    : formatName(name) + wrapInBrackets(argumentsTex);
}

function formatProduct(left: string, right: string): string {
  // Juxtaposed, 2 and 3 would read as 23, 2 and a fraction as a mixed number, and two text names as one.
  const isAmbiguous =
    /^({*\d|\\frac)/.test(right) ||
    /(?<!_\{)\\text\{[^{}]*\}$/.test(left) ||
    /^\\text(?!\{(log|exp|min|max)\})/.test(right);
  return `${left} ${isAmbiguous ? '\\cdot' : '\\,'} ${right}`;
}

function formatBinary(operator: Operator, left: Expr, right: Expr): string {
  if (operator === '/') return `\\frac{${formatAsTex(left)}}{${formatAsTex(right)}}`;
  if (operator === '**') return `{${formatOperand(left, ATOM)}}^{${formatAsTex(right)}}`;
  const precedence = getOperatorPrecedence(operator);
  if (operator === '*') return formatProduct(formatOperand(left, precedence), formatOperand(right, precedence));
  // The precedence of ∧ over ∨ is not a universal convention, so it is made explicit.
  const formatSide = (expr: Expr, minPrecedence: number): string =>
    operator === '||' && getPrecedence(expr) === AND
      ? wrapInBrackets(formatAsTex(expr))
      : formatOperand(expr, minPrecedence);
  const symbol = OPERATOR_SYMBOLS[operator] ?? operator;
  return `${formatSide(left, precedence)} ${symbol} ${formatSide(right, precedence + 1)}`;
}

/** Only the letters and digits of a name are emitted in math mode, so a name cannot inject a TeX command. */
export function formatAsTex(expr: Expr): string {
  switch (expr.type) {
    case 'number':
      return formatNumberLiteral(expr.value);
    case 'name':
      return formatName(expr.name);
    case 'binder':
      return formatBinder(expr);
    case 'call':
      return formatCall(expr.name, expr.args);
    case 'unary':
      return `${expr.operator === '-' ? '-' : '\\lnot '}${formatOperand(expr.operand, PRODUCT)}`;
    case 'binary':
      return formatBinary(expr.operator, expr.left, expr.right);
  }
}
