export const unseededRandom = Math.random;
let currentSource = unseededRandom;

/** Always the same function, so that swapping it in does not undo the optimisation of its callers. */
function drawFromCurrentSource(): number {
  return currentSource();
}

/** Makes `Math.random` call `source` until it is disposed. A class, since one is created for each async trial. */
export class MathRandomRedirect {
  private readonly previousRandom = Math.random;
  private readonly previousSource = currentSource;

  constructor(source: () => number) {
    currentSource = source;
    Math.random = drawFromCurrentSource;
  }

  [Symbol.dispose](): void {
    Math.random = this.previousRandom;
    currentSource = this.previousSource;
  }
}
