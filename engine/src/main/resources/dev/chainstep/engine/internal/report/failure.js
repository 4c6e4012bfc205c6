// One failure: what broke, how to see it again, and its trace.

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

function replayCommand({again, folder}) {
  const command = html('code', {class: 'command'}, again);
  // Unlike navigator.clipboard, this also works where a CI server shows the page over plain HTTP.
  const copy = ({target}) => {
    getSelection().selectAllChildren(command);
    target.textContent = document.execCommand('copy') ? 'copied' : 'selected';
  };
  return html('p', {class: 'again'}, html('button', {onclick: copy}, 'copy'), command,
    folder && html('span', {class: 'hint'}, ' replays it, in ', html('code', {class: 'folder'}, folder)));
}

/** `steps` is the drawing of its trace, if it has one. */
function failureArticle({title, what, failure, trace}, steps, withText = !steps) {
  const {view, broken} = failure;
  const where = failure.step > 0 ? ` at step ${number(failure.step)} of ${number(failure.length)}` : view ? ' before the first step' : '';
  const fact = (name, value) => (value ? [html('dt', {}, name), html('dd', {}, value)] : null);
  return html('article', {},
    html('h2', {}, `${title}: ${what}${where} `, html('span', {class: failure.flaky ? 'never' : 'hint'}, failure.remark)),
    html('p', {class: 'statement'}, broken[0].statement),
    failure.again && replayCommand(failure),
    html('div', {class: 'cause'}, broken[0].message || describeDifference(failure, trace)),
    broken.slice(1).filter(breach => breach.message).map(breach =>
      html('p', {class: 'also', title: breach.statement}, html('b', {}, `Also ${breach.property}: `), breach.message)),
    view?.omitted > 0 && html('p', {class: 'hint'}, `The first ${count(view.omitted, 'step')} are left out for their size.`),
    steps,
    html('dl', {},
      fact('trace', html('span', {class: 'trace-name'}, failure.trace)),
      fact('config', view?.config),
      fact("SUT's log", view?.logTail && html('pre', {}, view.logTail))),
    folded('As text', () => html('pre', {}, failure.text), withText));
}
