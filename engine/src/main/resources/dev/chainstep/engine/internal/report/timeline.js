// Draws a window of a trace: a column for each step, a lane for each key, and the marks.

const WIDEST_COLUMN = 190;
const HUES = [212, 125, 45, 262, 180, 25, 72, 320, 235, 155];

class Timeline {
  constructor(trace, goTo) {
    Object.assign(this, {trace, goTo});
    this.hues = new Map();
    this.mostLanes = 8;
    this.expanded = false;
    this.node = html('div', {class: 'timeline'});
  }

  /** The keys' names stand left of the track, and the two sides of a difference right of it. */
  fit(width) {
    this.nameWidth = Math.min(160, Math.floor(0.2 * width));
    this.afterWidth = Math.min(230, Math.floor(0.27 * width));
    this.trackWidth = Math.max(1, width - this.nameWidth - this.afterWidth);
  }

  /** Shows the steps after position `first` up to `last`. */
  draw(first, last, current, columns = last - first) {
    Object.assign(this, {first, last, current});
    this.column = Math.min(WIDEST_COLUMN, this.trackWidth / Math.max(1, columns));
    this.positions = Array.from({length: last - first}, (unused, i) => first + i + 1);
    const marks = groupBy(this.trace.marks.filter(mark => mark.to >= first && mark.from <= last), mark => mark.lane);
    const global = marks.get(null) ?? [];
    const lanes = this.lanesInView(marks);
    const drawn = lanes.filter(lane => lane.rank > 0 || this.expanded).slice(0, this.mostLanes).map(lane => lane.key);
    show(this.node,
      html('div', {class: 'rows', onclick: event => this.onClick(event)},
        global.length > 0 && this.row('', this.markRows(global)),
        this.row(this.trace.timeUnit ? `step, ${this.trace.timeUnit}` : 'step', this.actions()),
        this.trace.allLanes.filter(key => drawn.includes(key)).map(key => this.lane(key, marks.get(key) ?? [])),
        html('div', {class: 'overlay', style: {left: `${this.nameWidth}px`}}, this.shades(),
          global.filter(mark => !mark.onStep).map(mark => this.rule(mark)))),
      lanes.length > drawn.length && html('p', {class: 'hint'}, `And ${count(lanes.length - drawn.length, 'more lane')}.`));
  }

  /** A click anywhere in a column chooses its step. */
  onClick(event) {
    const x = event.clientX - event.currentTarget.getBoundingClientRect().left - this.nameWidth;
    if (x >= 0) this.goTo(Math.min(this.last, this.first + Math.floor(x / this.column) + 1));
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
    const right = to === undefined ? this.x(this.last) + this.afterWidth : this.x(to);
    return {left: `${this.x(from)}px`, width: `${right - this.x(from)}px`};
  }

  row(name, content, differs = false) {
    return html('div', {class: classes('row', differs && 'differs')},
      html('div', {class: 'name', title: name, style: {width: `${this.nameWidth}px`}}, differs && '≠\u00a0',
        name.split(/(?<=\/)/).map(segment => [segment, html('wbr')])),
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
    const narrow = this.column < 30;
    const cell = position => {
      const step = trace.step(position);
      const fails = position === trace.end;
      const refused = step.outcome !== 'ok';
      const ticks = trace.timeAt(position) > trace.timeAt(position - 1);
      return html('div', {
        class: classes('action', refused && 'refused', step.undone && 'undone', fails && 'fails', narrow && 'narrow'),
        style: {width: `${this.column}px`},
        title: describeStep(trace, position),
      }, narrow ? (refused ? '✕' : '·') : [
        html('span', {class: 'when'}, html('b', {}, trace.numberAt(position)), ' ',
          trace.timeUnit && html('span', {}, `${ticks ? '→' : '@'}${this.briefTime(step.time)}`)),
        html('b', {}, step.action.split(/(?=[A-Z])/).map(word => [word, html('wbr')])),
        html('span', {class: 'arguments'}, step.arguments.split(/(?<=,) /).map(part => [html('span', {}, part), ' '])),
        step.undone && html('span', {class: 'outcome'}, 'undone'),
        refused && html('span', {class: 'outcome'}, `✕ ${step.outcome ?? 'error'}`),
      ]);
    };
    return html('div', {class: 'actions'}, this.positions.map(cell), this.last === trace.end &&
      html('div', {class: 'verdict', style: {width: `${this.afterWidth}px`}}, html('b', {}, '◀ fails here'),
        trace.replyDifferences.map(each => this.sides(each))));
  }

  lane(key, marks) {
    const {trace} = this;
    const difference = this.last === trace.end && trace.differing.get(key);
    const bars = trace.stretches(key, this.first, this.last)
      .map(each => (difference ? {...each, to: each.to ?? this.last} : each))
      .filter(each => each.value !== null && each.from !== each.to)
      .map(each => html('div', {
        class: 'state',
        style: {...this.box(each.from, each.to), '--hue': this.hueOf(each.value)},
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

  hueOf(value) {
    if (!this.hues.has(value)) this.hues.set(value, HUES[this.hues.size % HUES.length]);
    return this.hues.get(value);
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
        onclick: event => {
          event.stopPropagation();
          this.goTo(mark.at);
        },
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
      this.current >= this.first && this.current <= this.last && shade('cursor', this.current),
    ];
  }
}
