// Moves through a trace by keyboard, buttons or slider, and keeps the timeline's window around the current step.

class Stepper {
  constructor(trace) {
    this.trace = trace;
    this.position = trace.end;
    this.last = trace.end;
    this.zoom = 1;
    this.timeline = new Timeline(trace, position => this.goTo(position));
    this.inspector = new Inspector(trace);
    this.slider = html('input', {
      type: 'range', min: 0, max: trace.end, 'aria-label': 'Step', oninput: () => this.goTo(Number(this.slider.value)),
    });
    this.extent = html('span', {class: 'hint'});
    const commands = [
      ['Home', 'Home', 'first', () => this.goTo(0)],
      ['ArrowLeft', '←', 'back', shift => this.goTo(this.position - (shift ? this.size : 1))],
      ['ArrowRight', '→', 'next', shift => this.goTo(this.position + (shift ? this.size : 1))],
      ['End', 'End', 'failure', () => this.goTo(trace.end)],
      ['p', 'P', 'previous mark', () => this.goToMark(-1)],
      ['n', 'N', 'next mark', () => this.goToMark(1)],
      ['-', '−', 'more steps', () => this.zoomBy(2)],
      ['+', '+', 'fewer', () => this.zoomBy(0.5)],
    ];
    this.keys = new Map([...commands.map(([key, , , run]) => [key, run]), ['l', () => this.timeline.showMoreLanes()]]);
    this.node = html('div', {class: 'stepper'},
      this.timeline.node,
      html('div', {class: 'controls'},
        commands.map(([, cap, name, run]) => html('button', {onclick: event => run(event.shiftKey)}, html('kbd', {}, cap), ' ', name)),
        this.slider, this.extent),
      this.inspector.node);
  }

  /** How many steps the window holds. Columns get a little narrower if the whole trace then fits. */
  get size() {
    const fitting = column => Math.floor(this.zoom * this.timeline.trackWidth / column);
    return Math.max(1, this.trace.end <= fitting(42) ? this.trace.end : fitting(56));
  }

  onKey(event) {
    const run = this.keys.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const typing = event.target.matches?.('select, input[type=search]');
    if (run && !typing && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      run(event.shiftKey);
    }
  }

  goTo(wanted) {
    const {trace, size} = this;
    this.position = Math.max(0, Math.min(trace.end, wanted));
    if (this.position > this.last || this.position <= this.last - size) this.last = this.position + (size >> 1);
    this.last = Math.min(trace.end, Math.max(size, this.last));
    const first = Math.max(0, this.last - size);
    this.timeline.draw(first, this.last, this.position);
    this.inspector.draw(this.position);
    this.slider.value = this.position;
    show(this.extent, trace.end > 0 &&
      `steps ${number(trace.numberAt(first + 1))} to ${number(trace.numberAt(this.last))} of ${number(trace.numberAt(trace.end))}`);
  }

  goToMark(direction) {
    const distances = this.trace.marks.map(mark => (mark.at - this.position) * direction).filter(distance => distance > 0);
    if (distances.length) this.goTo(this.position + direction * distances.reduce((a, b) => Math.min(a, b)));
  }

  zoomBy(factor) {
    if (factor < 1 || this.size < this.trace.end) this.zoom = Math.max(0.25, Math.min(16, this.zoom * factor));
    this.goTo(this.position);
  }
}
