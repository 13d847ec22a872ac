// The address holds the whole view, so that a link, a reload and Back all show the same thing.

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
