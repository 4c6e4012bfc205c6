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
  return own.map((text, i) => ({text, differs: aligned ? text !== others[i] : !present.has(text)}));
}

function markedValue(value, other) {
  if (value === null) return html('mark', {}, shown(value));
  return comparedParts(value, other).map(part => (part.differs ? html('mark', {}, part.text) : part.text));
}

/** For a narrow place: a long value shrinks to the parts that differ. */
function briefValue(value, other) {
  const LONGEST = 28;
  if (value === null || other === null || value.length <= LONGEST) return shown(value);
  const differing = comparedParts(value, other).filter(part => part.differs).map(part => part.text);
  return differing.length ? differing.join(', ') : value;
}
