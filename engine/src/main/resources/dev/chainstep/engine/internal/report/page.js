// Puts the page together: the verdict, the failures, the coverage and the runs.

const {verdict, summaries, report} = JSON.parse(document.getElementById('data').textContent);
const systems = report.systems.map((system, i) => ({...system, ...summaries[i]}));
const isHunt = systems.some(system => system.hunted) && systems.every(system => system.hunted);

function badge(word, hunt) {
  const [kind, sign, inHunt] =
    {passed: ['passed', '✓', 'found'], FAILED: ['failed', '✕', 'MISSED']}[word] ?? ['no-verdict', '?', word];
  return html('span', {class: `badge ${kind}`}, `${sign} ${hunt ? inHunt : word}`);
}

const untestedLine = (what, text) => html('li', {class: 'untested'}, html('b', {}, `${what[0].toUpperCase()}${what.slice(1)}: `), text);

function mostRejected({actions}) {
  const MOST_NAMED = 3;
  const worst = byRejection(actions).filter(action => action.rejected).slice(0, MOST_NAMED);
  return worst.length > 0 && html('li', {}, `Most often rejected: ${worst.map(({name, share}) => `${name} ${percent(share)}`).join(', ')}`);
}

function systemLine(system) {
  return html('li', {}, systems.length > 1 && [badge(system.verdict, system.hunted), ' '], html('b', {}, system.title), `: ${system.headline}`,
    system.sut && html('span', {class: 'sut hint'}, ` SUT: ${system.sut}`),
    html('ul', {class: 'notes'},
      system.noVerdict.map(why => html('li', {class: 'problem'}, `No verdict: ${why}`)),
      system.untested.map(({what, names}) => untestedLine(what, names.join(', '))),
      system.verdict === 'passed' && !system.hunted && !system.untested.length && html('li', {}, 'Every property, action and rejection was reached'),
      system.unchecked.map(gap => untestedLine('unchecked', gap)),
      !system.failureCount && mostRejected(system.reached),
      system.reached.known.map(known => html('li', {}, `${count(known.count, 'trace')} steered round the known defect ${known.name}`))));
}

function header(subject) {
  const MOST_UNFOLDED = 6;
  const list = some => html('ul', {class: 'systems'}, some.map(systemLine));
  const passed = systems.filter(system => system.verdict === 'passed');
  return html('header', {},
    html('h1', {}, badge(verdict, isHunt), ' ', subject),
    report.problems.map(problem => html('p', {class: 'problem'}, `No verdict: ${problem}`)),
    passed.length > MOST_UNFOLDED
      ? [list(systems.filter(system => !passed.includes(system))), folded(`${passed.length} ${isHunt ? 'found' : 'passed'}`, () => list(passed))]
      : list(systems));
}

function runs() {
  return html('section', {id: 'runs'}, html('h2', {}, 'Runs'), table(['run', 'seed', 'shard', 'command'], report.runs.map(run =>
    html('tr', {}, [run.id, run.seed, `${run.shard}/${run.shards}`, html('code', {}, run.command)].map(cell => html('td', {}, cell))))));
}

const subject = report.runs.length === 1 ? report.runs[0].command : `${report.runs.length} runs, merged`;
const entries = systems.flatMap(({title, failures, broke}) => failures.map((failure, i) => ({title, failure, what: broke[i]})));
const failures = new Failures(entries, systems.reduce((sum, system) => sum + system.failureCount, 0));
document.title = `${verdict}: ${subject}`;
fill(document.body, {}, [header(subject), html('main', {},
  entries.length > 0 && failures.node,
  html('section', {id: 'coverage'}, html('h2', {}, 'Coverage'),
    systems.map(system => folded(html('b', {}, system.title), () => coverageOf(system), systems.length <= 3))),
  runs())]);
if (entries.length) failures.followAddress();
