import type { Task, TaskResult } from '../pool/task.ts';

/** The data of a BullMQ job. It holds ids, numbers and worlds, and never code. */
export interface JobPayload {
  version: string;
  fingerprint: string;
  /** A `Task`, encoded. */
  task: string;
}

/** JSON that also preserves NaN, ±Infinity and −0. */
export function encodeMessage(value: Task | TaskResult): string {
  return JSON.stringify(value, (_, field) => {
    if (Object.is(field, -0)) return { $number: '-0' };
    return typeof field === 'number' && !Number.isFinite(field) ? { $number: String(field) } : field;
  });
}

export function decodeMessage<T extends Task | TaskResult>(text: string): T {
  return JSON.parse(text, (_, field) => (typeof field?.$number === 'string' ? Number(field.$number) : field));
}
