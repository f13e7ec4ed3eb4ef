import { distributedAs, gen } from 'whp';

/** False: every item may swap with any other, and n^n sequences of swaps cannot split evenly over n! orders. */
function shuffleItems<T>(items: T[]): T[] {
  for (let i = 0; i < items.length; i++) {
    const j = Math.floor(Math.random() * items.length);
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
}

const createDeck = (count: number): number[] => Array.from({ length: count }, (_, card) => card);

export const shuffle = distributedAs({
  id: 'naive-shuffle',
  says: 'After the shuffle, each card is equally likely to be on top.',
  worlds: gen.int(1, 10),
  probabilities: (count) => Object.fromEntries(createDeck(count).map((card) => [card, 1 / count])),
  trial: (count) => shuffleItems(createDeck(count))[0],
});
