import { auditedText } from '../../src/index.ts';

export const theoremLibrary = auditedText({
  id: 'theorems',
  title: 'The theorem library',
  credit: 'Classical results that a proof may cite. A proof lists the source of each.',
  reading: 'The proof checker trusts these statements. Testing them guards against a mistake in their transcription.',
  items: [],
  uncovered: {},
  remarks: [],
});
