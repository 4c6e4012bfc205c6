// Draws a window of a trace: a column for each step, a lane for each key, and the marks.

const NAME_WIDTH = 160;
const AFTER_WIDTH = 230;
const WIDEST_COLUMN = 190;
const COLOURS = 10;

class Timeline {
  constructor(trace, goTo) {
    this.trace = trace;
    this.goTo = goTo;
    this.colours = new Map();
    this.mostLanes = 8;
    this.expanded = false;
    this.node = html('div', {class: 'timeline'});
  }

  get trackWidth() {
    return Math.max(400, this.node.clientWidth - NAME_WIDTH - AFTER_WIDTH);
  }

  /** Shows the steps after position `first` up to `last`. */
  draw(first, last, current) {
    Object.assign(this, {first, last, current});
    this.column = Math.min(WIDEST_COLUMN, this.trackWidth / Math.max(1, last - first));
    this.positions = Array.from({length: last - first}, (unused, i) => first + i + 1);
    const marks = groupBy(this.trace.marks.filter(mark => mark.to >= first && mark.from <= last), mark => mark.lane);
    const global = marks.get(null) ?? [];
    const lanes = this.lanesInView(marks);
    const drawn = lanes.filter(lane => lane.rank > 0 || this.expanded).slice(0, this.mostLanes).map(lane => lane.key);
    show(this.node,
      html('div', {class: 'rows', style: {minWidth: `${NAME_WIDTH + this.x(last) + AFTER_WIDTH}px`}},
        global.length > 0 && this.row('', this.markRows(global)),
        this.row(this.trace.timeUnit ? `step, ${this.trace.timeUnit}` : 'step', this.actions()),
        this.trace.allLanes.filter(key => drawn.includes(key)).map(key => this.lane(key, marks.get(key) ?? [])),
        html('div', {class: 'overlay', style: {left: `${NAME_WIDTH}px`}}, this.shades(),
          global.filter(mark => !mark.onStep).map(mark => this.rule(mark)))),
      lanes.length > drawn.length && html('button', {class: 'more', onclick: () => this.showMoreLanes()},
        `${count(lanes.length - drawn.length, 'more lane')} (L)`));
  }

  showMoreLanes() {
    this.mostLanes += 30;
    this.expanded = true;
    this.draw(this.first, this.last, this.current);
  }

  x(position) {
    return (Math.min(this.last, Math.max(this.first, position)) - this.first) * this.column;
  }

  box(from, to) {
    const right = to === undefined ? this.x(this.last) + AFTER_WIDTH : this.x(to);
    return {left: `${this.x(from)}px`, width: `${right - this.x(from)}px`};
  }

  row(name, content, differs = false) {
    return html('div', {class: classes('row', differs && 'differs')},
      html('div', {class: 'name', title: name, style: {width: `${NAME_WIDTH}px`}}, differs && '≠ ', name),
      html('div', {class: 'track'}, content));
  }

  /** The most telling first: marked at the current step, differing, named by that step, then by when they last mattered. */
  lanesInView(marks) {
    const LEADING_EXTRAS = 2;
    const {trace, first, last} = this;
    const namedAt = new Map(this.positions.flatMap(position => trace.step(position).about.map(key => [key, position])));
    const namedNow = new Set(trace.step(this.current)?.about);
    const rank = key => {
      const differs = last === trace.end && trace.differing.has(key);
      const change = trace.latestChange(key, last);
      if (!differs && !marks.has(key) && (!change || (change.position <= first && change.value === null))) return -1;
      if (trace.extraLanes.indexOf(key) >= LEADING_EXTRAS) return 0;
      const marked = marks.get(key)?.some(mark => mark.at === this.current) ?? false;
      const tier = 4 * marked + 2 * differs + namedNow.has(key);
      return tier * (trace.end + 1) + Math.max(change?.position ?? 0, namedAt.get(key) ?? 0) + 1;
    };
    return trace.allLanes.map(key => ({key, rank: rank(key)})).filter(lane => lane.rank >= 0).sort((a, b) => b.rank - a.rank);
  }

  actions() {
    const {trace} = this;
    const cell = position => {
      const step = trace.step(position);
      const fails = position === trace.end;
      const refused = step.outcome !== 'ok';
      const ticks = trace.timeAt(position) > trace.timeAt(position - 1);
      return html('div', {
        class: classes('action', refused && 'refused', step.undone && 'undone', fails && 'fails'),
        style: {width: `${this.column}px`},
        title: describeStep(trace, position),
        onclick: () => this.goTo(position),
      }, this.column < 30 ? (refused ? '✕' : '·') : [
        html('span', {class: 'when'}, html('b', {}, trace.numberAt(position)), ' ',
          trace.timeUnit && html('span', {}, `${ticks ? '→' : '@'}${this.briefTime(step.time)}`)),
        html('b', {}, step.action.split(/(?=[A-Z])/).map(word => [word, html('wbr')])),
        html('span', {class: 'arguments'}, step.arguments.split(/(?<=,) /).map(part => [html('span', {}, part), ' '])),
        step.undone && html('span', {class: 'outcome'}, 'undone'),
        refused && html('span', {class: 'outcome'}, `✕ ${step.outcome ?? 'error'}`),
      ]);
    };
    return html('div', {class: 'actions'}, this.positions.map(cell), this.last === trace.end &&
      html('div', {class: 'verdict', style: {width: `${AFTER_WIDTH}px`}}, html('b', {}, '◀ fails here'),
        trace.replyDifferences.map(each => this.sides(each))));
  }

  lane(key, marks) {
    const {trace} = this;
    const difference = this.last === trace.end && trace.differing.get(key);
    const bars = trace.stretches(key, this.first, this.last)
      .map(each => (difference ? {...each, to: each.to ?? this.last} : each))
      .filter(each => each.value !== null && each.from !== each.to)
      .map(each => html('div', {
        class: `state colour-${this.colourOf(each.value)}`,
        style: this.box(each.from, each.to),
        title: `${trace.keys[key]}: ${each.value}`,
      }, html('span', {}, each.value)));
    const touches = this.positions.filter(position => trace.step(position).about.includes(key)).map(position =>
      html('div', {class: 'touch', style: {left: `${this.x(position - 0.5)}px`}, title: describeStep(trace, position)},
        trace.step(position).outcome === 'ok' ? '▾' : '✕'));
    return this.row(trace.keys[key], [
      html('div', {class: 'states'}, bars, touches,
        difference && html('div', {class: 'split', style: this.box(this.last)}, this.sides(difference))),
      this.markRows(marks),
    ], Boolean(difference));
  }

  sides({expected, actual}) {
    const [reference, tested] = this.trace.sidesAt(this.trace.end);
    const side = (kind, name, value, other) =>
      html('div', {class: kind, title: `${name}: ${value ?? 'absent'}`}, html('b', {}, `${name}: `), briefValue(value, other));
    return [side('expected', reference, expected, actual), side('actual', tested, actual, expected)];
  }

  /** A late slot differs from its neighbours in its last digits. */
  briefTime(time) {
    return `${time}`.length > 5 && this.column < 100 ? `…${`${time}`.slice(-3)}` : time;
  }

  colourOf(value) {
    if (!this.colours.has(value)) this.colours.set(value, this.colours.size % COLOURS);
    return this.colours.get(value);
  }

  /** Marks in as few rows as keep their labels apart. Where they crowd, the later ones go without a label. */
  markRows(marks) {
    const MOST_ROWS = 4;
    const rows = [];
    for (const mark of [...marks].sort((a, b) => a.from - b.from)) {
      const isPoint = mark.from === mark.to;
      const label = isPoint && !mark.onStep && this.trace.timeUnit ? `${mark.kind} @${this.briefTime(mark.time)}` : mark.kind;
      const left = this.x(mark.onStep ? mark.at - 1 : mark.from);
      let row = rows.find(each => each.right <= left);
      if (!row && rows.length < MOST_ROWS) rows.push(row = {nodes: []});
      if (row) row.right = isPoint ? left + 7.5 * label.length + (mark.onStep ? 24 : 10) : this.x(mark.to);
      (row ?? rows.at(-1)).nodes.push(html('div', {
        class: classes('mark', isPoint ? 'point' : 'span', mark.onStep && 'on-step'),
        'data-kind': mark.kind,
        style: isPoint ? {left: `${left}px`} : this.box(mark.from, mark.to),
        title: `${mark.kind}: ${mark.text}`,
        onclick: () => this.goTo(mark.at),
      }, row && (isPoint || this.x(mark.to) - left > 24) && label));
    }
    return rows.map(row => html('div', {class: 'marks'}, row.nodes));
  }

  /** Carries a mark that concerns every lane down through them. */
  rule(mark) {
    return html('div', {class: classes('rule', mark.from === mark.to ? 'point' : 'span'), style: this.box(mark.from, mark.to)});
  }

  shades() {
    const shade = (kind, position) => html('div', {class: kind, style: this.box(position - 1, position)});
    return [
      this.positions.filter(position => this.trace.step(position).undone).map(position => shade('lost', position)),
      shade('cursor', this.current),
    ];
  }
}
