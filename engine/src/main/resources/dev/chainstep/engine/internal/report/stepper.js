// Moves through a trace by keyboard, buttons or slider, and keeps the timeline's window around the current step.

const PAPER_WIDTH = 710;

class Stepper {
  /** `onMove` hears of each step that is chosen. */
  constructor(trace, onMove) {
    Object.assign(this, {trace, onMove});
    this.position = trace.end;
    this.last = trace.end;
    this.zoom = 1;
    this.timeline = new Timeline(trace, position => this.goTo(position));
    this.inspector = new Inspector(trace);
    this.slider = html('input', {
      type: 'range', min: 0, max: trace.end, 'aria-label': 'Step', oninput: () => this.goTo(Number(this.slider.value)),
    });
    this.blocks = html('div');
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
      ['l', 'L', 'more lanes', () => this.timeline.showMoreLanes()],
    ];
    this.keys = new Map(commands.map(([key, , , run]) => [key, run]));
    // The controls come first, so that nothing whose height changes with the step can move them.
    this.node = html('div', {class: 'stepper'},
      html('div', {class: 'controls'},
        commands.map(([, cap, name, run]) => html('button', {onclick: event => run(event.shiftKey)}, html('kbd', {}, cap), ' ', name)),
        this.slider, this.extent),
      this.blocks, this.timeline.node, legend(trace), this.inspector.node);
  }

  /** How many steps a timeline holds. Columns get a little narrower if the whole trace then fits. */
  sizeOf({trackWidth}) {
    const fitting = column => Math.floor(this.zoom * trackWidth / column);
    return Math.max(1, this.trace.end <= fitting(42) ? this.trace.end : fitting(56));
  }

  onKey(event) {
    const run = this.keys.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const typing = event.target.matches?.('input[type=search]');
    if (run && !typing && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      run(event.shiftKey);
    }
  }

  goTo(wanted) {
    const {trace} = this;
    this.timeline.fit(this.timeline.node.clientWidth);
    const size = this.size = this.sizeOf(this.timeline);
    this.position = Math.max(0, Math.min(trace.end, wanted));
    if (this.position > this.last || this.position <= this.last - size) this.last = this.position + (size >> 1);
    this.last = Math.min(trace.end, Math.max(size, this.last));
    const first = Math.max(0, this.last - size);
    this.timeline.draw(first, this.last, this.position);
    this.inspector.draw(this.position);
    show(this.blocks, blockTree(trace, this.position, position => this.goTo(position)));
    this.slider.value = this.position;
    show(this.extent, trace.end > 0 &&
      `steps ${number(trace.numberAt(first + 1))} to ${number(trace.numberAt(this.last))} of ${number(trace.numberAt(trace.end))}`);
    // A page that got shorter would scroll, and take the controls with it.
    this.node.style.minHeight = `${this.node.offsetHeight}px`;
    this.onMove();
  }

  /** The steps that the screen shows, or would show, in strips as wide as a sheet. */
  onPaper() {
    const UNSEEN_STEPS = 21;
    const {trace, position, last} = this;
    const strips = [];
    const first = Math.max(0, last - (this.size ?? UNSEEN_STEPS));
    let end = last;
    do {
      const strip = Object.assign(new Timeline(trace), {hues: this.timeline.hues, mostLanes: this.timeline.mostLanes, expanded: this.timeline.expanded});
      strip.fit(PAPER_WIDTH);
      const size = this.sizeOf(strip);
      strip.draw(Math.max(first, end - size), end, position, size);
      strips.unshift(strip.node);
      end -= size;
    } while (end > first);
    const inspector = new Inspector(trace);
    inspector.draw(position);
    return [blockTree(trace, position, () => {}), strips, legend(trace), inspector.node];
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
