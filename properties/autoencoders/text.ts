import { auditedText } from '../../src/index.ts';
import { SYMBOLS } from './symbols.ts';

const equations = (first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, i) => `Equation ${first + i}`);

export const text = auditedText({
  id: 'autoencoders',
  title: 'Generalization for unsupervised learning: PCA and spectral autoencoders',
  credit:
    'Lecture notes of COS 598E, Unsupervised Learning, week 2 (Princeton, 2017), by Elad Hazan and Kiran Vodrahalli.',
  reading:
    'Points lie in the unit ball, PCA is uncentred, and A⁻¹ is the Moore–Penrose inverse. The lift x⊗x is the matrix ' +
    'x xᵀ, v_max is a unit eigenvector of the largest eigenvalue, κ is k, and K is the trace-norm ball of radius k. ' +
    'The notes print two relaxed losses, spectral and Frobenius, and both are tested. The findings are about the ' +
    'notes, and not about the paper by Hazan and Ma that they follow.',
  items: [
    'Equation 1',
    'Theorem 2.1',
    'Definition 2.2',
    ...equations(2, 4),
    'Example 2.3',
    'Theorem 2.4',
    'Equation 5',
    'Definition 2.5',
    'Equation 6',
    'Lemma 2.6',
    'Equation 7',
    'Theorem 2.7',
    ...equations(8, 9),
    'Theorem 3.1',
    'Theorem 3.2',
    'Equation 10',
    'Online gradient descent',
    'Theorem 3.3',
    'Equation 11',
    'Theorem 3.4',
    ...equations(12, 17),
  ],
  ordinaryRange: ['delta >= 0.001', 'delta <= 0.1', 'd >= 2', 'k <= d', 'm >= 10', 'T >= 10'],
  symbols: SYMBOLS,
  uncovered: {},
  remarks: [
    {
      about: 'Section 2',
      bites: 'transcription',
      text: 'The first reconstruction error, E[x − g(f(x))], lacks a norm: it is 0 for x = ±e₁ decoded as 0. Equation (1) has the norm.',
    },
    {
      about: 'Theorem 2.1',
      bites: 'transcription',
      text: '√(d/m) is the rate of the excess risk. The sample complexity is the d/ε² that follows it.',
    },
    {
      about: 'Definition 2.5',
      bites: 'transcription',
      text: 'α stands for σ, and the factor 1/m of equation (2) is left out.',
    },
    { about: 'Lemma 2.6', bites: 'transcription', text: 'The Lipschitz condition has x − y where |x − y| is meant.' },
    {
      about: 'Theorem 2.7',
      bites: 'proof-gap',
      text:
        'The improvement from d to k is true, but no dual pair of Schatten norms gives it when applied to I − A⁻¹A: on ' +
        'the nine axes of R⁹ with k = 1, each gives at least 8 where √(mk) is 3. It follows once the trace of ' +
        'Σ σ x xᵀ, which has mean 0, is taken out first.',
    },
    {
      about: 'Section 3',
      bites: 'transcription',
      text:
        'The lift is first given with linear terms, in which form it cannot be reshaped to a matrix and can have a ' +
        'norm above 1. The rest of the section uses x xᵀ.',
    },
    {
      about: 'Theorem 3.1',
      bites: 'proof-gap',
      text: 'It gives no constant, so no finite test decides it, and its proof is left to "a similar approach". Explicit forms are tested for the two relaxed losses, and a learning curve is measured.',
    },
    {
      about: 'Theorem 3.2',
      bites: 'proof-gap',
      text:
        'It gives no constant, so no finite test decides it. Its roadmap ends at Theorem 3.4, whose bound reaches ε at ' +
        '4d⁴k²/ε² points and not at d²k/ε⁴, and concerns only the relaxed loss.',
    },
    {
      about: 'Theorem 3.2',
      bites: 'transcription',
      text: 'The class with a free decoder B is introduced as H and then called Ĥ, and its encoder is written Ax where A x⊗x is meant.',
    },
    {
      about: 'Theorem 3.2',
      bites: 'transcription',
      text: 'The convex set is written Tr(D) ≤ k where |D|_* ≤ k is meant.',
    },
    { about: 'Theorem 3.3', bites: 'transcription', text: 'The second sum has D_t where D* is meant.' },
  ],
});
