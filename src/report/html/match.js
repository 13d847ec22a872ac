// Which findings the search and the filters leave, and how well each fits.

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
