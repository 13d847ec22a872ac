// Shows the view, and follows what the reader does.

const breakable = (name) => name.split(/(?<=\.)/).flatMap((piece) => [piece, make('wbr', {})]);
const escapedForRegExp = (text) => text.replace(/[^\w]/g, '\\$&');

// The parts of a finding that name its symbol, as they were written.
function namedParts({element: {children: [summary, body]}}) {
  const parts = [...all('code', summary), body.firstElementChild];
  return parts.map((part) => ({part, nodes: [...part.childNodes], text: part.textContent}));
}

// Calls a finding by the name that it has in the chosen surface and module.
function nameAs(finding, place) {
  if (finding.namedAs === place) return;
  finding.namedAs = place;
  finding.namedParts ??= namedParts(finding);
  const [first] = finding.places;
  const renames = new Map(first.names.map((name, at) => [name, place.names.at(at - first.names.length) ?? name]));
  const wholeName = new RegExp(`(?<![\\w.])(${first.names.map(escapedForRegExp).join('|')})(?!\\.?\\w)`, 'g');
  for (const {part, nodes, text} of finding.namedParts) {
    const renamed = text.replace(wholeName, (name) => renames.get(name));
    part.replaceChildren(...renamed === text ? nodes : breakable(renamed));
  }
  const witness = finding.element.querySelector(':scope > div > p > .witness');
  if (witness) {
    first.witness ??= witness.textContent;
    witness.textContent = place.witness ?? first.witness;
  }
}

function shouldBeOpen(finding) {
  const {id} = finding.element;
  const hasOpenMember = () => finding.members.some(({element}) => view.open.has(element.id));
  return view.open.has(id) || (!view.closed.has(id) && (view.expand || finding.onlyMembersMatch || hasOpenMember()));
}

function setFlag(element, flag, value) {
  if (element[flag] !== value) element[flag] = value;
}

function showFinding(finding) {
  const members = finding.members.filter(showFinding).length;
  finding.onlyMembersMatch = members > 0 && !finding.place;
  const shown = members > 0 || Boolean(finding.place);
  setFlag(finding.element, 'hidden', !shown);
  if (!shown) return false;
  setFlag(finding.element, 'open', Boolean(shouldBeOpen(finding)));
  finding.element.classList.toggle('context', finding.onlyMembersMatch);
  nameAs(finding, finding.place ?? finding.places[0]);
  const total = finding.members.length;
  if (total > 0 && members !== (finding.membersShown ?? total)) {
    finding.element.querySelector('.count').textContent =
        members === 0 ? `and ${total} related, filtered out` : `and ${members < total ? `${members} of ` : ''}${total} related`;
    finding.membersShown = members;
  }
  return true;
}

function chartRow(module, tally, largest) {
  const bars = kLevels.filter((level) => tally[level]).map((level) => {
    const bar = make('span', {className: level, title: `${tally[level]} ${level}`});
    bar.style.width = `${100 * tally[level] / largest}%`;
    return bar;
  });
  // The list of modules does the same for the keyboard, in one stop.
  const row = make('button', {className: 'module', type: 'button', tabIndex: -1, value: module},
      make('code', {}, ...breakable(module)),
      make('span', {className: 'total'}, tally.total),
      make('span', {className: 'bar'}, ...bars));
  row.setAttribute('aria-pressed', module === view.module);
  return row;
}

function showChart(tallies) {
  const rows = [...tallies].sort(([a, one], [b, other]) => other.total - one.total || (a < b ? -1 : 1));
  const shown = rows.filter(([module], rank) => rank < kChartRows || module === view.module);
  byId('chart').replaceChildren(...shown.map(([module, tally]) => chartRow(module, tally, rows[0][1].total)));
  const rest = rows.length - shown.length;
  byId('chart-rest').textContent = rest > 0 ? `The list of modules above has ${rest} more.` : '';
  byId('overview').hidden = rows.length === 0;
}

function show() {
  const wanted = readSearch();
  const tallies = new Map();
  let count = 0;
  for (const finding of findings.values()) {
    const places = placesThatPass(finding, wanted);
    for (const module of new Set(places.map((place) => place.module))) {
      if (!tallies.has(module)) tallies.set(module, {total: 0});
      const tally = tallies.get(module);
      tally.total += 1;
      tally[finding.severity] = (tally[finding.severity] ?? 0) + 1;
    }
    finding.place = places.find((place) => !view.module || place.module === view.module);
    if (finding.place) count += 1;
  }
  leaders.forEach(showFinding);

  const filters = filtersInWords();
  for (const batch of batches) {
    const rows = [...batch.children].filter((element) => !element.hidden).length;
    setFlag(batch, 'hidden', rows === 0);
    batch.style.containIntrinsicBlockSize = `auto ${2.3 * rows}rem`;
  }
  const filled = batches.filter((batch) => !batch.hidden);
  for (const part of sections) {
    const isChosen = Boolean(wanted.release) && part.dataset.release === wanted.release;
    part.hidden = Boolean(filters) && !isChosen && !filled.some((batch) => part.contains(batch));
  }
  showChart(tallies);
  byId('expand').textContent = view.expand ? 'Collapse all' : 'Expand all';
  byId('clear').hidden = !filters;
  const total = counted(findings.size, 'finding');
  byId('shown').textContent = !filters ? total :
      count > 0 ? `${count.toLocaleString('en')} of ${total}: ${filters}` : `No finding matches ${filters}.`;
}

// Events -------------------------------------------------------------------------------------------------------

// The list is another one now, so it is read from its start.
function showAnew() {
  const list = byId('findings');
  const isScrolled = list.getBoundingClientRect().top < Math.max(byId('filters').getBoundingClientRect().bottom, 0) - 1;
  show();
  writeAddress();
  if (isScrolled) list.scrollIntoView();
}

function change(values) {
  Object.assign(view, values);
  writeControls();
  showAnew();
}

function follow() {
  readAddress();
  writeControls();
  show();
}

// The batches above it have only a guessed height until they are laid out, which moves it.
function scrollToFinding(element, tries = 3) {
  element.scrollIntoView();
  if (tries > 1) requestAnimationFrame(() => scrollToFinding(element, tries - 1));
}

function goToLastOpened() {
  const element = byId([...view.open].at(-1));
  if (findings.has(element) && !element.hidden) scrollToFinding(element);
}

// Among equals the first wins, which is the worst.
function focusBestMatch(event) {
  event.preventDefault();
  const {words} = readSearch();
  let best;
  for (const finding of findings.values()) {
    const score = finding.place ? scoreOf(finding, words) : -1;
    if (score > (best?.score ?? -1)) best = {finding, score};
  }
  if (!best) return;
  const {element, leader} = best.finding;
  if (leader) leader.element.open = true;
  element.firstElementChild.focus();
  if (element.getBoundingClientRect().top > innerHeight / 2) scrollToFinding(element);
}

function focusFirstFinding(event) {
  event.preventDefault();
  leaders.find(({element}) => !element.hidden)?.element.firstElementChild.focus();
}

function onToggle({target}) {
  const finding = findings.get(target);
  if (!finding || target.hidden || target.open === Boolean(shouldBeOpen(finding))) return;
  view.open.delete(target.id);
  view.closed.delete(target.id);
  if (target.open !== Boolean(shouldBeOpen(finding))) (target.open ? view.open : view.closed).add(target.id);
  writeAddress();
}

if (findings.size > 0) {
  const filters = byId('filters');
  filters.hidden = byId('skip').hidden = false;
  byId('overview').open = matchMedia('(min-width: 70rem)').matches;
  filters.addEventListener('input', () => {
    readControls();
    showAnew();
  });
  byId('search').addEventListener('keydown', (event) => event.key === 'Enter' && focusBestMatch(event));
  byId('skip').addEventListener('click', focusFirstFinding);
  byId('expand').addEventListener('click', () => change({expand: !view.expand, open: new Set(), closed: new Set()}));
  byId('clear').addEventListener('click', () => {
    change({search: '', hide: new Set(), stable: false, ...Object.fromEntries(kLists.map((key) => [key, '']))});
    byId('search').focus();
  });
  byId('chart').addEventListener('click', ({target}) => {
    const row = target.closest('.module');
    if (row) change({module: row.value === view.module ? '' : row.value});
  });
  document.addEventListener('toggle', onToggle, true);
  addEventListener('hashchange', () => {
    follow();
    goToLastOpened();
  });
  // Back may restore the controls' values by itself, after this script has run.
  addEventListener('pageshow', follow);
  // Keeps what has the focus clear of the bar of filters, whose height depends on how it wraps.
  const fitBar = () => document.documentElement.style.setProperty('--bar', `${filters.offsetHeight}px`);
  new ResizeObserver(fitBar).observe(filters);
  follow();
  fitBar();
  goToLastOpened();
}
