/*
 * Runs in the browser: filters the claims, copies commands, and restores the view of each history entry.
 * The page is readable without it. inline-script.ts embeds this file as it is, so it cannot import anything.
 */

const COPY_FEEDBACK_MS = 2000;

/** What a history entry needs besides its URL. The scroll position is valid only with the same cards open. */
interface ViewState {
  openIndices: number[];
  scrollTop: number;
}

function queryAll<T extends HTMLElement = HTMLElement>(selector: string): T[] {
  return [...document.querySelectorAll<T>(selector)];
}

const rows = queryAll('tr[data-group]');
const cardGroupsById = new Map(queryAll('.group').map((group) => [group.dataset.group, group]));
const disclosures = queryAll<HTMLDetailsElement>('details');
/** The `name` of each control is its query parameter. */
const filterControls = queryAll<HTMLInputElement | HTMLSelectElement>('.filters [name]');

/** Removes case, accents and word separators, so that "holder" finds "Hölder" and "lemma10" finds "Lemma 10". */
function normalizeForSearch(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{Pd}\s_'’]/gu, '');
}

function findLinkedElement(): HTMLElement | null {
  return document.getElementById(location.hash.slice(1));
}

/** The card that the URL fragment names stays visible, whatever the filters are. */
function applyFilters(): void {
  const [query = '', ...requiredTags] = filterControls.map(({ value }) => value);
  const linkedElement = findLinkedElement();
  for (const row of rows) {
    const { group, tags = '', names = '' } = row.dataset;
    const hasTags = requiredTags.every((tag) => !tag || tags.split(' ').includes(tag));
    row.hidden = !(hasTags && normalizeForSearch(names).includes(normalizeForSearch(query)));
    const cards = cardGroupsById.get(group);
    cards?.toggleAttribute('hidden', row.hidden && !cards.contains(linkedElement));
  }
  for (const section of queryAll('[data-section]')) {
    section.hidden = !section.querySelector('[data-group]:not([hidden])');
  }
  const visibleCount = rows.filter((row) => !row.hidden).length;
  const isFiltered = filterControls.some(({ value }) => value);
  for (const output of queryAll<HTMLOutputElement>('output'))
    output.value = isFiltered ? `${visibleCount} of ${rows.length} shown` : '';
}

function saveView(url: URL | string = location.href): void {
  const openIndices = disclosures.flatMap(({ open }, index) => (open ? index : []));
  history.replaceState({ openIndices, scrollTop: scrollY } satisfies ViewState, '', url);
}

function showLinkedElement(): void {
  const element = findLinkedElement();
  if (element instanceof HTMLDetailsElement) element.open = true;
  element?.scrollIntoView();
}

/** A history entry without a state is new: it was made by a link or by the address bar. */
function restoreView(): void {
  const parameters = new URLSearchParams(location.search);
  for (const control of filterControls) {
    control.value = parameters.get(control.name) ?? '';
    // A select element shows no label if the URL has a value that it does not offer.
    control.value ||= '';
  }
  applyFilters();
  const state: ViewState | null = history.state;
  if (!state) return void showLinkedElement();
  const openIndices = new Set(state.openIndices);
  for (const [index, disclosure] of disclosures.entries()) disclosure.open = openIndices.has(index);
  scrollTo(0, state.scrollTop);
}

function handleFilterInput(): void {
  const url = new URL(location.href);
  url.search = String(new URLSearchParams(filterControls.flatMap(({ name, value }) => (value ? [[name, value]] : []))));
  url.hash = 'verdicts';
  saveView(url);
  applyFilters();
  showLinkedElement();
  saveView();
}

async function copyCommand(button: Element): Promise<void> {
  const command = button.previousElementSibling as Element;
  getSelection()?.selectAllChildren(command);
  // `navigator.clipboard` is undefined on a page served over plain HTTP. The command then stays selected.
  const isCopied = await navigator.clipboard?.writeText(command.textContent).then(
    () => true,
    () => false,
  );
  button.textContent = isCopied ? 'Copied' : 'Selected';
  setTimeout(() => (button.textContent = 'Copy'), COPY_FEEDBACK_MS);
}

function toggleAllCards(button: Element): void {
  const shouldOpen = button.textContent === 'Open all';
  for (const card of queryAll<HTMLDetailsElement>('.group details')) card.open = shouldOpen;
  button.textContent = shouldOpen ? 'Close all' : 'Open all';
}

function handleClick(event: MouseEvent): void {
  const target = event.target as Element;
  if (target.matches('[data-copy]')) copyCommand(target);
  if (target.id === 'open-all') toggleAllCards(target);
  const href = target.closest('a')?.getAttribute('href');
  if (!href) return;
  // A link to the current fragment adds no history entry, so the saved view would be restored.
  if (href === location.hash) showLinkedElement();
  saveView();
}

document.documentElement.classList.add('scripted');
history.scrollRestoration = 'manual';
addEventListener('input', handleFilterInput);
addEventListener('click', handleClick);
addEventListener('popstate', restoreView);
addEventListener('scrollend', () => saveView());
addEventListener('beforeunload', () => saveView());
restoreView();
