// Answers questions about a failing trace. A position counts the steps shown: 0 is before the first, `end` the failure.

class Trace {
  constructor(view) {
    Object.assign(this, view);
    this.steps = view.steps.map(step => ({changes: [], about: [], notes: [], ...step}));
    this.end = this.steps.length;
    this.histories = view.keys.map(() => []);
    [{changes: view.start}, ...this.steps].forEach((step, position) =>
      step.changes.forEach(change => this.histories[change.key].push({position, value: change.value})));
    this.differing = new Map(view.differences.filter(each => each.key !== null).map(each => [each.key, each]));
    const lanes = new Set(view.lanes);
    this.extraLanes = [...this.differing.keys()].filter(key => !lanes.has(key)).slice(0, 100);
    this.allLanes = [...view.lanes, ...this.extraLanes];
    this.replyDifferences = view.differences.filter(each => each.key === null);
    this.ticks = this.steps.map((step, i) => i + 1)
      .filter(position => !this.step(position).undone && this.timeAt(position) > this.timeAt(position - 1));
    this.marks = view.marks.map(mark => this.placed(mark)).filter(mark => mark.from >= 0 && mark.from <= this.end);
  }

  step(position) {
    return this.steps[position - 1];
  }

  numberAt(position) {
    return this.omitted + position;
  }

  timeAt(position) {
    return Number(position === 0 ? this.startTime : this.step(position).time);
  }

  /** Such as `slot 10`, exactly; empty without a clock. */
  clockAt(position) {
    return this.timeUnit && `${this.timeUnit} ${position === 0 ? this.startTime : this.step(position).time}`;
  }

  /** The names of the two sides; the first is empty if the SUT was compared with nothing. */
  sidesAt(position) {
    if (position === this.end && this.differences.length) {
      return [this.reference, this.reference === 'first run' ? 'second run' : 'SUT'];
    }
    return [this.step(position)?.outcome === null ? '' : this.comparedWith, 'SUT'];
  }

  /** What the marks and the narrator say of a step, with nothing said twice. */
  remarksAt(position) {
    const marks = this.marks.filter(mark => mark.at === position);
    const notes = this.step(position)?.notes ?? [];
    const said = text => notes.some(note => note !== text && note.includes(text));
    return [
      ...marks.filter(mark => !said(mark.text)),
      ...notes.filter(note => !marks.some(mark => mark.text.includes(note.replace(/^\S+: /, '')))).map(text => ({text})),
    ];
  }

  latestChange(key, position) {
    const history = this.histories[key];
    return history[firstIndex(history.length, i => history[i].position > position) - 1];
  }

  valueAt(key, position) {
    return this.latestChange(key, position)?.value ?? null;
  }

  /** The stretches in which a key keeps its value, from one position to another. */
  stretches(key, first, last) {
    const history = this.histories[key];
    const after = position => firstIndex(history.length, i => history[i].position > position);
    const changes = [{position: first, value: this.valueAt(key, first)}, ...history.slice(after(first), after(last))];
    return changes.map((change, i) => ({from: change.position, to: changes[i + 1]?.position, value: change.value}));
  }

  /** Where the clock of the winning branch reaches a time: within a tick, or at its end. */
  positionOfTime(time) {
    if (time <= this.timeAt(0)) return 0;
    const tick = this.ticks[firstIndex(this.ticks.length, i => this.timeAt(this.ticks[i]) >= time)];
    if (tick === undefined) return Infinity;
    return tick - (this.timeAt(tick) - time) / (this.timeAt(tick) - this.timeAt(tick - 1));
  }

  /** A mark with positions for its times. `at` is the position of the step that it belongs to. */
  placed(mark) {
    if (mark.step) {
      const at = mark.step - this.omitted;
      return {...mark, at, from: at - 0.5, to: at - 0.5, onStep: true};
    }
    const past = Number(mark.to) < this.timeAt(0);
    const from = past ? -1 : this.positionOfTime(Number(mark.from));
    const to = Math.min(this.end, this.positionOfTime(Number(mark.to)));
    const when = this.timeUnit && `${this.timeUnit} ${mark.from}${mark.to === mark.from ? '' : ` to ${mark.to}`}, `;
    return {...mark, at: Math.ceil(from), from, to, time: mark.from, text: when + mark.text};
  }
}
