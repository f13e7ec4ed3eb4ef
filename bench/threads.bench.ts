import { formatPeakMemory, measureNodeProcess, selectFastestRuns, WHP, withUserProject } from './commands.ts';
import type { Row } from './harness.ts';

/*
 * Wall-clock times of whole processes. The peer is the same command with fewer threads, and must print the same JSON.
 */

const COMPARISONS = [
  {
    task: 'a small check, beside --inline',
    commandLine: 'check user-claims.ts --only scalar',
    peerFlags: '--inline',
    roundCount: 5,
  },
  { task: 'a small audit, beside one worker', commandLine: 'audit feature-learning/lemma-10/concavity', roundCount: 5 },
  { task: 'one long claim, two workers beside one', commandLine: 'check user-claims.ts --only long', roundCount: 1 },
];

export default function suite(): Iterable<Row> {
  return withUserProject(function* (directory) {
    for (const { task, commandLine, peerFlags = '--workers 1', roundCount } of COMPARISONS) {
      const runWith = (flags: string) => () =>
        measureNodeProcess([WHP, ...`${commandLine} --seed 1 --json ${flags}`.split(' ')], directory);
      const [ours, peer] = selectFastestRuns(roundCount, [runWith('--workers 2'), runWith(peerFlags)]);
      const agree = ours.stdout === peer.stdout;
      yield { task, ours: ours.ms, peer: peer.ms, unit: 'ms', agree, note: formatPeakMemory(ours, peer) };
    }
  });
}
