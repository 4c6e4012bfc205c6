// Builds elements. Strings only ever become text nodes or attribute values, never markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === 'style') Object.entries(value).forEach(([property, setting]) => node.style.setProperty(property, setting));
    else if (name.startsWith('on')) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  children.flat(Infinity).filter(child => child !== false && child != null).forEach(child => node.append(child));
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const show = (node, ...children) => {
  node.replaceChildren();
  fill(node, {}, children);
};

const classes = (...names) => names.filter(Boolean).join(' ');

const number = value => BigInt(value).toLocaleString('en-US');

const count = (value, noun) => `${number(value)} ${noun}${Number(value) === 1 ? '' : 's'}`;

const table = (headings, rows) => html('table', {},
  html('thead', {}, html('tr', {}, headings.map(heading => html('th', {scope: 'col'}, heading)))),
  html('tbody', {}, rows));

/** A folded part, whose content is built when it is first opened. */
function folded(summary, content, open = false) {
  const details = html('details', {open}, html('summary', {}, summary));
  const build = () => details.open && details.children.length === 1 && fill(details, {}, [content()]);
  details.addEventListener('toggle', build);
  build();
  return details;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** The first index from 0 to length for which the test holds; it must hold for all later ones too. */
function firstIndex(length, test) {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
