// The section of the failures: one at a time on the screen, and all of them on paper. The address holds the chosen
// failure and step, as #failure=2&step=7, so that it can be reloaded and sent.

class Failures {
  /** Each entry is a failure, what it broke, and the title of its system. */
  constructor(entries, total) {
    this.entries = entries;
    this.body = html('div');
    this.chooser = html('select', {autocomplete: 'off', onchange: () => this.choose(this.chooser.selectedIndex)},
      entries.map(({title, what, failure}) => html('option', {}, `${title}: ${what} in ${failure.trace}`)));
    const paper = html('div', {class: 'on-paper'});
    this.node = html('section', {id: 'failures'},
      html('div', {class: 'on-screen'},
        total > 1 && html('p', {}, html('label', {},
          html('b', {}, total > entries.length ? `${number(entries.length)} of ${number(total)} failures ` : `${number(total)} failures `),
          this.chooser)),
        this.body),
      paper);
    addEventListener('keydown', event => this.stepper?.onKey(event));
    addEventListener('resize', () => this.stepper?.goTo(this.stepper.position));
    addEventListener('hashchange', () => this.followAddress());
    addEventListener('beforeprint', () => show(paper, entries.map((entry, index) => this.onPaper(index))));
    addEventListener('afterprint', () => show(paper));
  }

  followAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const index = Number(asked.get('failure')) - 1;
    this.open(this.entries[index] ? index : 0, /^\d+$/.test(asked.get('step')) ? Number(asked.get('step')) : Infinity);
  }

  /** Another failure is a new place in the browser's history, and another step is not. */
  choose(index) {
    history.replaceState(null, '', this.address);
    this.open(index, Infinity);
    history.pushState(null, '', this.address);
  }

  get address() {
    return `#failure=${this.index + 1}${this.stepper ? `&step=${this.stepper.trace.numberAt(this.stepper.position)}` : ''}`;
  }

  /** Browsers drop changes of the address that come as fast as a held key, so these wait for a pause. */
  updateAddress() {
    const PAUSE = 100;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => history.replaceState(null, '', this.address), PAUSE);
  }

  open(index, step) {
    this.index = this.chooser.selectedIndex = index;
    const entry = this.withTrace(index);
    this.stepper = entry.trace && new Stepper(entry.trace, () => this.updateAddress());
    show(this.body, failureArticle(entry, this.stepper?.node));
    this.stepper?.goTo(step - entry.trace.omitted);
  }

  onPaper(index) {
    const entry = this.withTrace(index);
    const stepper = index === this.index ? this.stepper : entry.trace && new Stepper(entry.trace);
    // Paper has no tooltips, so the text gives the arguments that the columns cut short.
    return failureArticle(entry, stepper?.onPaper(), true);
  }

  withTrace(index) {
    const entry = this.entries[index];
    entry.trace ??= entry.failure.view && new Trace(entry.failure.view);
    return entry;
  }
}
