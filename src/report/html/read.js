'use strict';
// Reads back the findings that finding.cc wrote. The other scripts follow this one in the same element.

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
