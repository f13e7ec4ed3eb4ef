import { getWhpVersion } from '../../common/package-info.ts';
import type { ProofResult } from '../../proof/model/result.ts';
import { type Markup, html as xml } from '../html/template/markup.ts';
import { SIGNATURE } from '../output-directory.ts';
import { type ClaimReport, listUnexpectedVerdicts, type Report, SKIP_REASONS } from '../report.ts';
import { formatClaimDetails, formatRunOutcome, listUnexpectedProofVerdicts, truncateText } from '../text/summary.ts';

interface TestCase {
  name: string;
  seconds?: number;
  status: 'passed' | 'failure' | 'error' | 'skipped';
  message?: string;
  text?: string;
}

const MAX_TEXT_LENGTH = 20_000;

function createClaimTestCase(claimReport: ClaimReport): TestCase {
  const unexpectedVerdicts = listUnexpectedVerdicts(claimReport);
  const failureStatus = claimReport.result.verdict === 'error' ? 'error' : 'failure';
  return {
    name: claimReport.claim.id,
    seconds: claimReport.seconds,
    status: unexpectedVerdicts.length > 0 ? failureStatus : 'passed',
    message: unexpectedVerdicts.join('; '),
    text: formatClaimDetails(claimReport),
  };
}

function createProofTestCase(proof: ProofResult): TestCase {
  const [message] = listUnexpectedProofVerdicts(proof);
  return { name: proof.id, status: message ? 'failure' : 'passed', message, text: `${proof.verdict}: ${proof.reason}` };
}

function renderTotals(cases: TestCase[]): Markup {
  const countStatus = (status: TestCase['status']): number =>
    cases.filter((testCase) => testCase.status === status).length;
  const time = cases.reduce((sum, { seconds = 0 }) => sum + seconds, 0).toFixed(3);
  return xml`tests="${cases.length}" failures="${countStatus('failure')}" errors="${countStatus('error')}" skipped="${countStatus('skipped')}" time="${time}"`;
}

function renderTestCase(suite: string, { name, seconds = 0, status, message, text = '' }: TestCase): Markup {
  // GitLab shows the body of a failure, and not its `message`.
  const truncatedText = truncateText([message, text].filter(Boolean).join('\n\n'), MAX_TEXT_LENGTH);
  const body =
    status === 'passed'
      ? xml`<system-out>${truncatedText}</system-out>`
      : xml`<${status} message="${message}">${truncatedText}</${status}>`;
  return xml`
    <testcase classname="${suite}" name="${name}" time="${seconds.toFixed(3)}">${body}</testcase>`;
}

function renderTestSuite(name: string, cases: TestCase[], { seed, options }: Report): Markup {
  const properties = Object.entries({ whpVersion: getWhpVersion(), seed, ...options }).map(
    ([property, value]) => xml`<property name="${property}" value="${String(value)}"/>`,
  );
  return xml`
  <testsuite name="${name}" ${renderTotals(cases)}>
    <properties>${properties}</properties>${cases.map((testCase) => renderTestCase(name, testCase))}
  </testsuite>`;
}

/** A test case passes if its verdict equals the expected verdict. The exit code follows the same rule. */
export function renderJunitReport(report: Report): string {
  const claims = [
    ...report.checked.map(createClaimTestCase),
    ...report.skipped.map(
      ({ id, reason }): TestCase => ({ name: id, status: 'skipped', message: `not run ${SKIP_REASONS[reason]}` }),
    ),
  ];
  // Proofs that never started are absent, so without this error an interrupted run could count as passed.
  if (report.interrupted) claims.push({ name: 'the run', status: 'error', message: formatRunOutcome(report) });
  const proofs = report.proofs.map(createProofTestCase);
  return xml`<?xml version="1.0" encoding="UTF-8"?>
<!-- ${SIGNATURE} -->
<testsuites name="whp ${report.command}" ${renderTotals([...claims, ...proofs])}>${[
    renderTestSuite('whp.claims', claims, report),
    proofs.length > 0 && renderTestSuite('whp.proofs', proofs, report),
  ]}
</testsuites>
`.source;
}
