// Shows a value, and marks the parts in which it differs from another.

const shown = value => value ?? html('i', {class: 'absent'}, 'absent');

/** The items of a list or the fields of an object, as text, with the punctuation between them. */
const partsOf = value => value.split(/([{}[\]]|, )/).filter(Boolean);

/** A value's parts, each with whether the other value lacks it. */
function comparedParts(value, other) {
  const own = partsOf(value);
  const others = partsOf(other ?? '');
  const present = new Set(others);
  const aligned = own.length === others.length;
  return own.map((text, i) => ({text, other: aligned ? others[i] : '', differs: aligned ? text !== others[i] : !present.has(text)}));
}

/** In a long word, such as a hash, only the stretch from the first difference to the last is marked. */
function markedPart({text, other}) {
  const LONGEST_WHOLE = 20;
  if (text.length <= LONGEST_WHOLE || text.length !== other.length) return html('mark', {}, text);
  const differs = text.split('').map((character, i) => character !== other[i]);
  const [from, to] = [differs.indexOf(true), differs.lastIndexOf(true) + 1];
  return [text.slice(0, from), html('mark', {}, text.slice(from, to)), text.slice(to)];
}

function markedValue(value, other) {
  if (value === null) return html('mark', {}, shown(value));
  return comparedParts(value, other).map(part => (part.differs ? markedPart(part) : part.text));
}

/** For a narrow place: a long value shrinks to the parts that differ. */
function briefValue(value, other) {
  const LONGEST = 28;
  if (value === null || other === null || value.length <= LONGEST) return shown(value);
  const differing = comparedParts(value, other).filter(part => part.differs).map(part => part.text);
  return differing.length ? differing.join(', ') : value;
}
