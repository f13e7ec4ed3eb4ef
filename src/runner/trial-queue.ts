/** A trial, or the end of a job, that cannot be recorded until all earlier entries are. */
export interface QueueEntry {
  jobIndex: number;
  state: 'pending' | 'fulfilled' | 'rejected' | 'jobEnd';
  /** The trial's value or error. */
  value?: unknown;
  startTime?: number;
}

/** A multiple of `concurrency`. It limits the settled trials that wait in memory behind a slow one. */
const MAX_LENGTH_FACTOR = 64;

/** Lets up to `concurrency` trials be pending, and returns their outcomes in the order in which they started. */
export class TrialQueue {
  /** Called whenever a pending trial settles. */
  onSettled: () => void = () => {};
  pendingCount = 0;
  private hasRejection = false;
  private readonly entries: QueueEntry[] = [];
  private readonly concurrency: number;

  constructor(concurrency: number) {
    this.concurrency = concurrency;
  }

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  get acceptsTrials(): boolean {
    const { concurrency } = this;
    return (
      !this.hasRejection && this.pendingCount < concurrency && this.entries.length < MAX_LENGTH_FACTOR * concurrency
    );
  }

  get head(): QueueEntry | undefined {
    return this.entries[0];
  }

  getOldestStartTime(): number {
    return this.entries.find(({ state }) => state === 'pending')?.startTime ?? Infinity;
  }

  addEntry(entry: QueueEntry): void {
    this.entries.push(entry);
    this.hasRejection ||= entry.state === 'rejected';
  }

  addPromise(jobIndex: number, promise: PromiseLike<unknown>, startTime: number): void {
    const entry: QueueEntry = { jobIndex, state: 'pending', startTime };
    const createHandler = (state: 'fulfilled' | 'rejected') => (value: unknown) => {
      entry.state = state;
      entry.value = value;
      this.hasRejection ||= state === 'rejected';
      this.pendingCount--;
      this.onSettled();
    };
    this.addEntry(entry);
    this.pendingCount++;
    Promise.resolve(promise).then(createHandler('fulfilled'), createHandler('rejected'));
  }

  removeHead(): void {
    this.entries.shift();
  }

  /** Makes `error` the outcome of the first entry, whose value was invalid or which timed out. */
  rejectHead(error: unknown): void {
    this.entries[0] = { ...this.entries[0], state: 'rejected', value: error };
    this.hasRejection = true;
  }
}
