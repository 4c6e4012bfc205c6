// What a system's traces reached, and what they never did.

const never = () => html('b', {class: 'never'}, 'never');

/** Rounded down, but never to 0% unless it is nothing. */
const percent = share => (share > 0 && share < 0.01 ? '<1%' : `${Math.floor(100 * share + 1e-9)}%`);

const tally = value => html('td', {class: 'number'}, value ? number(value) : never());

function part(title, total, missed, content) {
  return total > 0 && html('div', {class: 'part'},
    html('h3', {}, title, ' ', html('span', {class: missed.length ? 'never' : 'hint'},
      missed.length ? `${total - missed.length} of ${total}` : `all ${total}`)),
    content);
}

function propertiesPart({properties}, failures) {
  const broken = new Set(failures.flatMap(failure => failure.broken.map(breach => breach.property)));
  return part('Properties exercised', properties.length, properties.filter(each => !each.exercised),
    table(['id', 'exercised', 'undecided', 'statement'], properties.map(each => html('tr', {},
      html('th', {scope: 'row'}, each.id, broken.has(each.id) && html('b', {class: 'never'}, ' broken')),
      tally(each.exercised),
      html('td', {class: 'number'}, each.undecided ? number(each.undecided) : ''),
      html('td', {}, each.statement)))));
}

/** The actions with their counts: first those never tried, then by the share that was rejected. */
function byRejection(actions) {
  return actions.map(({name, outcomes}) => {
    const rejections = outcomes.filter(each => each.name !== 'ok');
    const accepted = outcomes.find(each => each.name === 'ok')?.count ?? 0;
    const rejected = rejections.reduce((sum, each) => sum + each.count, 0);
    return {name, rejections, accepted, rejected, share: outcomes.length ? rejected / (accepted + rejected) : 2};
  }).sort((a, b) => b.share - a.share);
}

function actionsPart({actions}) {
  const row = ({name, rejections, accepted, rejected, share}) => html('tr', {}, html('th', {scope: 'row'}, name), tally(accepted),
    html('td', {class: 'number'}, number(rejected)),
    html('td', {class: 'number'}, rejected > 0 && percent(share)),
    html('td', {}, rejections.map(each => `${each.name} ${number(each.count)}`).join(' · ')));
  return part('Actions tried', actions.length, actions.filter(each => !each.outcomes.length),
    table(['action', 'accepted', 'rejected', 'share', 'by reason'], byRejection(actions).map(row)));
}

function labelsPart({labels, traces}) {
  return part('Situations reached', labels.length, labels.filter(each => !each.count),
    table(['situation', 'traces', 'share'], labels.map(each => html('tr', {},
      html('th', {scope: 'row'}, each.name), tally(each.count),
      html('td', {}, html('meter', {max: traces, value: each.count}), ` ${percent(each.count / Math.max(1, traces))}`)))));
}

/** Where a system declares its transitions, those are drawn; the others, made by ticks that skip states, are listed. */
function transitionsPart(keys, edges) {
  const MOST_DRAWN = 80;
  const declared = edges.filter(edge => edge.declared);
  const drawn = declared.length ? declared : edges;
  const missed = drawn.filter(edge => !edge.count);
  const reached = new Set(edges.filter(edge => edge.count).flatMap(edge => [edge.from, edge.to]));
  const name = edge => [shown(edge.from), ' → ', shown(edge.to)];
  const list = () => table(['transition', 'times', ''], edges.map(edge => html('tr', {},
    html('td', {}, name(edge)), tally(edge.count), html('td', {}, declared.length > 0 && !edge.declared && 'not declared'))));
  return html('div', {class: 'part'},
    html('h3', {}, `Transitions of ${keys} `, html('span', {class: missed.length ? 'never' : 'hint'},
      `${drawn.length - missed.length} ${declared.length ? `of ${declared.length}` : 'seen'}`)),
    drawn.length <= MOST_DRAWN && stateGraph(keys, drawn, reached),
    missed.length > 0 && html('p', {class: 'missed'}, never(), ': ', missed.map((edge, i) => [i > 0 && ', ', name(edge)])),
    folded('As a table', list));
}

function coverageOf({reached, failures}) {
  // With no model the actions are the functions, and the keys only echo the last call.
  if (reached.actions.some(action => reached.functions?.some(each => each.function === action.name))) {
    const actions = reached.actions.filter(each => each.outcomes.length);
    return html('div', {class: 'coverage'}, functionsPart(reached), sourcesPart(reached), actionsPart({actions}));
  }
  return html('div', {class: 'coverage'},
    html('div', {class: 'graphs'}, [...groupBy(reached.edges, edge => edge.keys)]
      .sort(([, a], [, b]) => b.length - a.length).map(([keys, edges]) => transitionsPart(keys, edges))),
    propertiesPart(reached, failures), actionsPart(reached), labelsPart(reached), functionsPart(reached), sourcesPart(reached));
}
