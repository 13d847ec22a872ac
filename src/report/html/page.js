'use strict';
// The address holds the whole view, so that a link, a reload and Back all show the same thing.

const kChartRows = 10;
const kLevels = ['breaking', 'risky', 'compatible', 'docs'];

const byId = (id) => document.getElementById(id);
const kLists = ['release', 'kind', 'surface', 'module'].filter(byId);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Reading the page ---------------------------------------------------------------------------------------------

function readPlace(row) {
  const names = all('.name', row).map((code) => code.textContent);
  const {module, surface, stability = 'stable', witness} = row.dataset;
  const lower = names.map((name) => name.toLowerCase());
  return {module, surface, folder: surface.split('/').at(-1), stability, witness, names, lower};
}

function readFinding(element) {
  const [summary, body] = element.children;
  const own = [...body.children].filter((child) => !child.classList.contains('members'));
  const rows = [...body.querySelector(':scope > table').tBodies[0].rows];
  const places = rows.map(readPlace);
  const parts = [summary, ...own.filter((child) => child.tagName !== 'TABLE'), ...rows];
  const text = parts.map((part) => part.textContent).join(' ');
  const {severity, kind} = element.dataset;
  return {
    element, severity, kind, places,
    text: text.toLowerCase(),
    release: element.closest('[data-release]')?.dataset.release,
    inside: body.querySelector(':scope > p > .inside')?.textContent.toLowerCase().split(', '),
    holds: 'holds' in element.dataset,
    namedAs: places[0],
    members: [],
  };
}

const findings = new Map(all('.finding').map((element) => [element, readFinding(element)]));
const leaders = [];
for (const [element, finding] of findings) {
  finding.leader = findings.get(element.parentElement.closest('.finding'));
  (finding.leader?.members ?? leaders).push(finding);
}
const batches = all('.batch');
const sections = all('.part');
const releases = all('[data-release]').map(({dataset}) => dataset.release);
const levelBoxes = all('[name=level]');
const shorthands = all('#shorthands option').map(({dataset}) => ({...dataset}))
    .sort((a, b) => b.written.length - a.written.length);

// The view and the address -------------------------------------------------------------------------------------

let view;

function readAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const list = (key) => (query.get(key) ?? '').split(' ').filter(Boolean);
  view = {
    search: query.get('search') ?? '',
    hide: new Set(list('hide')),
    stable: query.has('stable'),
    expand: query.has('expand'),
    open: new Set(findings.has(byId(location.hash.slice(1))) ? [location.hash.slice(1)] : list('open')),
    closed: new Set(list('closed')),
  };
  for (const key of kLists) {
    const value = query.get(key);
    view[key] = [...byId(key).options].some((option) => option.value === value) ? value : '';
  }
}

function writeAddress() {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(view)) {
    const text = value instanceof Set ? [...value].join(' ') : value === true ? '1' : value;
    if (text) query.set(key, text);
  }
  const address = new URL(location.href);
  address.hash = query;
  try {
    history.replaceState(null, '', address);
  } catch {
    // A sandboxed frame has no address to keep.
  }
}

function readControls() {
  view.search = byId('search').value;
  view.hide = new Set(levelBoxes.filter((box) => !box.checked).map((box) => box.value));
  view.stable = byId('stable').checked;
  for (const key of kLists) view[key] = byId(key).value;
}

function writeControls() {
  byId('search').value = view.search;
  for (const box of levelBoxes) box.checked = !view.hide.has(box.value);
  byId('stable').checked = view.stable;
  for (const key of kLists) byId(key).value = view[key];
}

function filtersInWords() {
  return [
    view.search.trim() && `“${view.search.trim()}”`,
    view.hide.size > 0 && `not ${[...view.hide].join(' or ')}`,
    view.stable && 'stable only',
    ...kLists.map((key) => view[key] && `${key} ${byId(key).selectedOptions[0].text}`),
  ].filter(Boolean).join(', ');
}

// Matching -----------------------------------------------------------------------------------------------------

// A name may be typed as it is called or declared: without this, "Map<K, V>.put(K key)" would be three words.
function withoutBrackets(search) {
  const bare = search.replace(/(?<=\w)(<[^<>]*>|\([^()]*\)|`+\d+)/g, '');
  return bare === search ? search.replace(/(?<=\w)[<(].*/, '') : withoutBrackets(bare);
}

function releaseCalled(word) {
  const spellings = [word, `v${word}`];
  return releases.find((release) => spellings.includes(release.toLowerCase()));
}

// A word as typed, and the name that it is short for. A shorthand for one surface rules out those that have another.
function readWord(text) {
  const short = shorthands.find(({written}) => `${text}.`.startsWith(`${written.toLowerCase()}.`));
  if (!short) return {text, full: text, ruledOut: []};
  const others = short.surface ? shorthands.filter(({surface}) => surface && surface !== short.surface) : [];
  return {
    text,
    full: short.standsFor.toLowerCase() + text.slice(short.written.length),
    ruledOut: others.map(({surface}) => surface),
  };
}

// The words to find, and the release that is chosen or that one of them names.
function readSearch() {
  const typed = withoutBrackets(view.search.toLowerCase()).split(/\s+/).filter(Boolean);
  return {
    words: typed.filter((word) => !releaseCalled(word)).map(readWord),
    release: typed.map(releaseCalled).find(Boolean) ?? view.release,
  };
}

const endsIn = (name, typed) => name === typed || name.endsWith(`.${typed}`);

// Whether the word names something inside `name`, which came or went with it.
function liesIn(finding, name, typed) {
  for (let dot = typed.indexOf('.'); dot > 0; dot = typed.indexOf('.', dot + 1)) {
    if (!endsIn(name, typed.slice(0, dot))) continue;
    const rest = typed.slice(dot + 1);
    if (finding.inside?.some((member) => member.startsWith(rest) || rest.startsWith(`${member}.`)) ?? finding.holds) {
      return true;
    }
  }
  return false;
}

// How well a word names a place, from 0 for not at all. Of two that hold it, the inner one fits better.
function fitOf(finding, place, word) {
  let best = 0;
  for (const typed of word.ruledOut.includes(place.folder) ? [word.text] : new Set([word.text, word.full])) {
    for (const name of place.lower) {
      const fit = name === typed ? 5 : endsIn(name, typed) ? 4 :
          liesIn(finding, name, typed) ? 3 - 1 / name.length : name.includes(typed) ? 1 : 0;
      best = Math.max(best, fit);
    }
  }
  return best;
}

const names = (finding, place, word) => fitOf(finding, place, word) > 0;

function mentions(finding, word) {
  if (finding.text.includes(word.text) || (word.ruledOut.length === 0 && finding.text.includes(word.full))) return true;
  const mayHold = finding.holds || finding.inside;
  return (mayHold || finding.text.includes(word.full)) && finding.places.some((place) => names(finding, place, word));
}

function scoreOf(finding, words) {
  const fit = (word) => Math.max(finding.inside?.includes(word.text) ? 2 : 0,
      ...finding.places.map((place) => fitOf(finding, place, word)));
  return words.reduce((sum, word) => sum + fit(word), 0);
}

// The places of a finding that pass every filter but the module's, which the chart must not follow.
function placesThatPass(finding, {words, release}) {
  if (release && finding.release !== release) return [];
  if (view.hide.has(finding.severity) || (view.kind && finding.kind !== view.kind)) return [];
  if (!words.every((word) => mentions(finding, word))) return [];
  const named = words.filter((word) => finding.places.some((place) => names(finding, place, word)));
  const places = finding.places.filter(
      (place) => (!view.surface || place.surface === view.surface) && (!view.stable || place.stability === 'stable'));
  // A name that only another surface has is no match on this one.
  if (!named.every((word) => places.some((place) => names(finding, place, word)))) return [];
  const best = places.filter((place) => named.every((word) => names(finding, place, word)));
  return best.length > 0 ? best : places;
}

// Showing ------------------------------------------------------------------------------------------------------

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
