// The section of the failures: one at a time, with what broke, its trace, and how to see it again.

/** A bare difference has no words of its own, so the story of the failing step stands beside it. */
function describeDifference(failure, trace) {
  const MOST_REMARKS = 3;
  if (!trace?.differences.length) return failure.message;
  const [reference, tested] = trace.sidesAt(trace.end);
  const [{subject, expected, actual}, ...others] = trace.differences;
  return [
    html('div', {}, html('b', {}, subject), `: ${reference} `, html('b', {}, briefValue(expected, actual)),
      `, ${tested} `, html('b', {}, briefValue(actual, expected)),
      others.length > 0 && html('span', {class: 'hint'}, ` and ${count(others.length, 'more difference')}`)),
    trace.remarksAt(trace.end).filter(remark => remark.onStep || !remark.kind).slice(0, MOST_REMARKS)
      .map(remark => html('div', {class: 'remark'}, remarkText(remark))),
  ];
}

class Failures {
  /** Each entry is a failure and the title of its system. */
  constructor(entries, total) {
    this.entries = entries;
    this.body = html('div');
    const chooser = html('select', {onchange: () => this.open(chooser.selectedIndex)}, entries.map(({title, failure}) =>
      html('option', {}, `${title}: ${failure.broken[0].property} in ${failure.trace}`)));
    this.node = html('section', {id: 'failures'},
      total > 1 && html('p', {}, html('label', {},
        html('b', {}, total > entries.length ? `${number(entries.length)} of ${number(total)} failures ` : `${number(total)} failures `),
        chooser)),
      this.body);
    document.addEventListener('keydown', event => this.stepper?.onKey(event));
    window.addEventListener('resize', () => this.stepper?.goTo(this.stepper.position));
  }

  open(index) {
    const {title, failure} = this.entries[index];
    const {view, broken} = failure;
    const where = failure.step === 0 ? 'before the first step' : `at step ${number(failure.step)} of ${number(failure.length)}`;
    const fact = (name, value) => value && [html('dt', {}, name), html('dd', {}, value)];
    this.stepper = view && new Stepper(new Trace(view));
    show(this.body,
      html('h2', {}, `${title}: ${broken[0].property} broken ${where} `,
        html('span', {class: failure.flaky ? 'never' : 'hint'}, failure.remark)),
      html('p', {class: 'statement'}, broken[0].statement),
      html('div', {class: 'cause'}, broken[0].message || describeDifference(failure, this.stepper?.trace)),
      broken.slice(1).filter(breach => breach.message).map(breach =>
        html('p', {class: 'also', title: breach.statement}, html('b', {}, `Also ${breach.property}: `), breach.message)),
      view?.omitted > 0 && html('p', {class: 'hint'}, `The first ${count(view.omitted, 'step')} are left out for their size.`),
      this.stepper?.node,
      html('dl', {},
        fact('again', failure.again && html('code', {class: 'command'}, failure.again)),
        fact('trace', html('span', {class: 'trace-name'}, failure.trace)),
        fact('config', view?.config),
        fact("SUT's log", view?.logTail && html('pre', {}, view.logTail))),
      folded('As text', () => html('pre', {}, failure.text), !view));
    this.stepper?.goTo(Infinity);
  }
}
