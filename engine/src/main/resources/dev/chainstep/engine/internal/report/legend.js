// What the signs of a timeline mean.

function legend({timeUnit, steps, marks, differences}) {
  const sign = text => html('b', {}, text);
  const sample = kind => html('i', {class: kind});
  const entries = [
    [true, sample('cursor'), 'the chosen step; a key changes at its right edge'],
    [differences.length, sign('≠'), 'differs at the failure'],
    [timeUnit, sign('@7'), `in ${timeUnit} 7`],
    [timeUnit, sign('→8'), `a tick to ${timeUnit} 8`],
    [steps.some(step => step.about.length), sign('▾'), "an action on the lane's entity"],
    [steps.some(step => step.outcome !== 'ok'), sign('✕'), 'rejected'],
    [steps.some(step => step.undone), sample('lost'), 'undone by a rollback'],
    [marks.some(mark => mark.onStep), sign('◆'), 'an event in one step'],
    [marks.some(mark => !mark.onStep && mark.from === mark.to), sample('moment'), 'a moment'],
    [marks.some(mark => mark.from !== mark.to), sample('stretch'), 'a stretch of time'],
  ];
  return html('div', {class: 'legend hint'}, entries.filter(([used]) => used).map(([, shape, meaning]) => html('span', {}, shape, ' ', meaning)));
}
