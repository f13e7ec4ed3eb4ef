import { DrawSource } from './draw-source.ts';

/** The rounds after the last character of the seed, which diffuse it. */
const WARM_UP_ROUNDS = 20;

/**
 * The generator Tyche-i (Neves and Araujo, 2011), with the stream of `tychei` in the package seedrandom. Distinct seeds
 * give independent streams, even if the seeds are similar.
 */
export class SeededSource extends DrawSource {
  private a = 0;
  private b = 0;
  private c = 2654435769 | 0;
  private d = 1367130551;

  constructor(seed: string) {
    super();
    for (let index = 0; index < seed.length + WARM_UP_ROUNDS; index++) {
      if (index < seed.length) this.b ^= seed.charCodeAt(index);
      this.drawWord();
    }
  }

  drawUniform(): number {
    for (;;) {
      const value = (this.drawWord() >>> 11) * 2 ** -21 + (this.drawWord() >>> 0) * 2 ** -53;
      if (value > 0) return value;
    }
  }

  private drawWord(): number {
    let { a, b, c, d } = this;
    b = (b << 25) ^ (b >>> 7) ^ c;
    c = (c - d) | 0;
    d = (d << 24) ^ (d >>> 8) ^ a;
    a = (a - b) | 0;
    this.b = b = (b << 20) ^ (b >>> 12) ^ c;
    this.c = c = (c - d) | 0;
    this.d = (d << 16) ^ (c >>> 16) ^ a;
    this.a = (a - b) | 0;
    return this.a;
  }
}
