// Shows one step: its action, what the system says of it, and the model beside the SUT.

const outcomeOf = step => (step.outcome ?? 'error') + (step.result === undefined ? '' : ` → ${step.result}`);

function describeStep(trace, position) {
  if (position === 0) return trace.omitted ? `After step ${number(trace.omitted)}` : 'Before the first step';
  const step = trace.step(position);
  const when = [`Step ${trace.numberAt(position)}`, trace.clockAt(position)].filter(Boolean).join(', ');
  return `${when}: ${`${step.action} ${step.arguments}`.trim()}: ${outcomeOf(step)}${step.undone ? ' (undone by a rollback)' : ''}`;
}

const remarkText = ({kind, text}) => [kind && html('b', {}, `${kind}: `), text];

/** Matches any part of a key, in any case. `*` stands for text within a segment, and `**` for any. */
function keyFilter(typed) {
  const translate = sign => (sign === '*' ? '[^/]*' : sign.startsWith('*') ? '.*' : `\\${sign}`);
  return new RegExp(typed.trim().replace(/\*+|[.+?^${}()|[\]\\]/g, translate), 'i');
}

class Inspector {
  constructor(trace) {
    this.trace = trace;
    const byName = new Intl.Collator('en', {numeric: true}).compare;
    this.keysInOrder = trace.keys.map((name, key) => key).sort((a, b) => byName(trace.keys[a], trace.keys[b]));
    this.heading = html('h3', {'aria-live': 'polite'});
    this.notes = html('ul', {class: 'notes'});
    this.rows = html('div', {class: 'observation'});
    this.filter = html('input', {type: 'search', placeholder: 'part of a key, or a/*', oninput: () => this.draw(this.position)});
    this.node = html('div', {class: 'inspector'}, this.heading, this.notes,
      html('label', {class: 'filter hint'}, 'Only keys like ', this.filter), this.rows);
  }

  draw(position) {
    const {trace} = this;
    this.position = position;
    show(this.heading, describeStep(trace, position));
    show(this.notes, trace.remarksAt(position).map(remark => html('li', {}, remarkText(remark))));
    this.drawObservation(position);
  }

  drawObservation(position) {
    const MOST_ROWS = 200;
    const {trace} = this;
    const step = trace.step(position);
    const [reference, tested] = trace.sidesAt(position);
    const atFailure = position === trace.end;
    const changed = new Set(step?.changes.map(change => change.key));
    const kindOf = key => (atFailure && trace.differing.has(key) ? 'differs' : changed.has(key) ? 'changed' : 'same');
    const named = new Set(step?.about);
    const wanted = keyFilter(this.filter.value);
    const byKind = groupBy(this.keysInOrder.filter(key => wanted.test(trace.keys[key])), kindOf);
    const unchanged = (byKind.get('same') ?? []).filter(key => trace.valueAt(key, position) !== null)
      .sort((a, b) => named.has(b) - named.has(a));
    const keys = [...byKind.get('differs') ?? [], ...byKind.get('changed') ?? [], ...unchanged];

    const row = (kind, name, before, value, difference) => html('tr', {class: kind},
      html('td', {class: 'flag'}, {differs: '≠ differs', changed: 'changed'}[kind]),
      html('th', {scope: 'row'}, name),
      html('td', {class: 'before'}, before),
      reference && html('td', {}, difference ? markedValue(difference.expected, difference.actual) : shown(value)),
      html('td', {}, difference ? markedValue(difference.actual, difference.expected) : shown(value)));
    const keyRow = key => {
      const kind = kindOf(key);
      const before = kind !== 'same' && position > 0 && shown(trace.valueAt(key, position - 1));
      return row(kind, trace.keys[key], before, trace.valueAt(key, position), kind === 'differs' && trace.differing.get(key));
    };
    const replyRows = atFailure && trace.replyDifferences.length
      ? trace.replyDifferences.map(each => row('differs', each.subject, '', null, each))
      : step && row('same', 'outcome', '', outcomeOf(step));
    show(this.rows,
      table(['', 'key', 'before the step', reference || null, tested].filter(name => name !== null),
        [replyRows, keys.slice(0, MOST_ROWS).map(keyRow)]),
      keys.length > MOST_ROWS && html('p', {class: 'hint'}, `And ${count(keys.length - MOST_ROWS, 'more key')}; filter to see them.`));
  }
}
