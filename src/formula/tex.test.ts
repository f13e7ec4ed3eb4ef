import * as fc from 'fast-check';
import katex from 'katex';
import { expect, test } from 'vitest';
import { parseFormula } from './parse.ts';
import { formatAsTex } from './tex.ts';

const formatTex = (formula) => formatAsTex(parseFormula(formula));

test.each([
  ['eps_max', String.raw`\varepsilon_{\text{max}}`],
  ['L_hat + c0', String.raw`\hat{L} + c_{0}`],
  ['trace_norm', String.raw`\text{trace norm}`],
  ['(a + b) / (2 * m)', String.raw`\frac{a + b}{2 \, m}`],
  ['a - (b - c)', 'a - {( b - c )}'],
  ['a * (b + c)', String.raw`a \, {( b + c )}`],
  ['a * -b', String.raw`a \, {( -b )}`],
  ['2 * 3', String.raw`2 \cdot 3`],
  ['2 * 3 ** n', String.raw`2 \cdot {3}^{n}`],
  ['2 * (1 / 3)', String.raw`2 \cdot \frac{1}{3}`],
  ['(a ** b) ** c', '{{( {a}^{b} )}}^{c}'],
  ['(-a) ** 2', '{{( -a )}}^{2}'],
  ['(a / b) ** 2', String.raw`{\left( \frac{a}{b} \right)}^{2}`],
  ['ceil(1 / s)', String.raw`\left\lceil \frac{1}{s} \right\rceil`],
  ['2.5e-9', String.raw`2.5 \cdot 10^{-9}`],
  ['mean(x) <= sqrt(k)', String.raw`\mathrm{E}{[ x ]} \le \sqrt{k}`],
  ['!(a < b)', String.raw`\lnot {( a < b )}`],
  ['a < 1 || b < 1 && c < 1', String.raw`a < 1 \lor {( b < 1 \land c < 1 )}`],
  ['implies(implies(a < 1, b < 1), c != 1)', String.raw`{( a < 1 \Rightarrow b < 1 )} \Rightarrow c \ne 1`],
])('typesets %s', (formula, expected) => {
  expect(formatTex(formula)).toBe(expected);
});

test('KaTeX parses the TeX of any formula, with any names', async () => {
  const name = fc.oneof(
    fc.stringMatching(/^[a-zA-Z_$][\w$]{0,3}_[\w$]{0,4}$/),
    fc.constantFrom('href', 'constructor', 'δ', 'größe', 'L_star', 'x_constructor', '1e21', '0.5'),
  );
  const { formula } = fc.letrec((tie) => ({
    formula: fc.oneof(
      { maxDepth: 4 },
      name,
      fc
        .tuple(tie('formula'), fc.constantFrom('+', '-', '*', '/', '**'), tie('formula'))
        .map(([a, sign, b]) => `(${a}) ${sign} (${b})`),
      fc
        .tuple(fc.constantFrom('-', 'log', 'abs', 'floor', 'exp', 'my_f'), tie('formula'))
        .map(([f, a]) => `${f}(${a})`),
    ),
  }));
  await fc.assert(
    fc.property(formula, (text) => {
      expect(katex.renderToString(formatTex(text), { output: 'mathml', strict: false })).toContain('<math');
    }),
    { seed: 1, numRuns: 300 },
  );
});
