// Appended to a report: uses the page as a reviewer would, and leaves what it saw in #seen.
const seen = [];
const visible = (element) => element.checkVisibility();
const note = (step) => seen.push(`${step}=${[...document.querySelectorAll('.finding')].filter(visible).length}`);
const enter = (id, value) => {
  const field = document.getElementById(id);
  field.value = value;
  field.dispatchEvent(new Event('input', {bubbles: true}));
};
const whileClicked = (selector, step) => {
  document.querySelector(selector).click();
  note(step);
  document.querySelector(selector).click();
};

note('all');
for (const [id, value] of [['search', 'tf.layers.POOL'], ['kind', 'param.default_changed'], ['surface', 'base_api']]) {
  enter(id, value);
  note(id);
  enter(id, '');
}
whileClicked('[name=level][value=breaking]', 'unbroken');
whileClicked('#stable', 'stable');
whileClicked('.module[data-module="tensorflow.audio"]', 'module');
note('again');

const inherited = document.querySelector('[data-kind="param.renamed"]');
const rows = () => [...inherited.querySelectorAll('td:first-child')].filter(visible).length;
seen.push(`closed=${rows()}`);
inherited.querySelector('summary').click();
seen.push(`open=${rows()}`);

seen.push(`planted=${document.querySelectorAll('img, [onerror], [onclick]').length + (window.planted ?? 0)}`);
seen.push(`literal=${document.body.textContent.includes('<\/script><img src=x onerror=window.planted=1>')}`);
seen.push(`fetched=${performance.getEntriesByType('resource').length}`);
document.body.insertAdjacentHTML('beforeend', `<pre id="seen">${seen.join(' ')}</pre>`);
