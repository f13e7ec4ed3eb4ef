import { auditedText } from '../../src/index.ts';
import { SYMBOLS } from './symbols.ts';

const listNumberedItems = (kind: string, numbers: number[]): string[] => numbers.map((number) => `${kind} ${number}`);

export const featureLearning = auditedText({
  id: 'feature-learning',
  title: 'A Modular Theory of Feature Learning',
  credit: 'Daniel McNamara, Cheng Soon Ong and Robert C. Williamson, arXiv:1611.03125',
  reading:
    'The paper was read in a machine transcription, without its figures, that was not compared with the original. A finding is about that copy. Logarithms are natural, a linear classifier is affine, and a probability with a premise is joint: a failure is a sample where the premise holds and the conclusion does not.',
  items: [
    ...listNumberedItems('Theorem', [1, 2, 3, 13]),
    ...listNumberedItems('Lemma', [4, 6, 7, 9, 10, 11, 12, 14, 16, 17]),
    ...listNumberedItems('Assumption', [5, 8, 15]),
    ...listNumberedItems('Algorithm', [1, 2, 3]),
    ...listNumberedItems('Equation', [1]),
  ],
  // Around the paper's own examples, which have n = 2, s = 0.1, γ = 67js and δ = 0.05.
  ordinaryRange: [
    'delta >= 0.001',
    'delta <= 0.1',
    'n <= 5',
    's <= 0.2',
    'ceil(1 / s) == 1 / s',
    'gamma >= 3 * j * s',
    'm_u >= 100',
    'm_l >= 10',
    'm >= 10',
    'm >= d',
  ],
  symbols: SYMBOLS,
  uncovered: {},
  remarks: [
    {
      about: 'Assumption 5',
      bites: 'proof-gap',
      text: 'It asks nothing of the labels where R_A > ε_A, and the bound on R_A in Lemma 4 is false for the printed class. The repaired Theorem 3 assumes R_B = 0 outright. The proof needs this change, although no counterexample to the joint reading is known without it.',
    },
    {
      about: 'Lemma 7',
      bites: 'proof-gap',
      text: 'The proof says that the classifier of the codes has no training error, but a code can carry both labels. The lemma needs only that each code takes its majority label, which holds.',
    },
    {
      about: 'Equation 1',
      bites: 'proof-gap',
      text: 'The number of labels is called required, but the argument shows only that it is sufficient. It is tested in that sense.',
    },
    {
      about: 'Lemma 9',
      bites: 'transcription',
      text: 'The logarithm has 2εm_u. It is read as 2e·m_u, as in Theorem 3.',
    },
    {
      about: 'Table 2',
      bites: 'transcription',
      text: 'ε_min is a fraction, β over the square root. It is read as their difference, as in Lemma 9.',
    },
    {
      about: 'Supplement F',
      bites: 'transcription',
      text: '√(ns) is read as √n·s, the diameter of a cube, which is what the proof of Lemma 16 uses.',
    },
    { about: 'Supplement E.5', bites: 'transcription', text: 'The exponent m_t is read as m_l.' },
    {
      about: 'Theorem 3',
      bites: 'transcription',
      text: 'ε_max^Z has m_u where Lemma 7 and Table 2 have m_l. This may be a slip of our copy. It is tested as printed, and with m_l in the repair.',
    },
    {
      about: 'Lemma 12',
      bites: 'transcription',
      text: 'The radius has log(1/δ), while the 12/δ of Lemma 9 implies log(4/δ). It is tested as printed.',
    },
    {
      about: 'Algorithm 3',
      bites: 'transcription',
      text: 'One call of explore lacks its distance, and "neighbor" is not defined. The call is given its distance, and cubes that touch are neighbours. The check for a repeated cube can never fire.',
    },
    {
      about: 'Lemma 16',
      bites: 'proof-gap',
      text: "The premise bounds the mass off the curve's tube, while the proof needs the mass off its cubes, which can be larger. No counterexample is known from this alone.",
    },
  ],
});
