// What a run saw inside the code that it explored: how each function answered, and which lines ran.

function functionsPart({functions = []}) {
  const share = ({made, accepted}) => accepted / made;
  const row = each => html('tr', {}, html('th', {scope: 'row'}, each.function),
    html('td', {class: 'number'}, number(each.made)), tally(each.accepted),
    html('td', {class: 'number'}, percent(share(each))),
    html('td', {class: 'number'}, each.outOfGas > 0 && number(each.outOfGas)));
  return part('Functions accepted', functions.length, functions.filter(each => !each.accepted),
    table(['function', 'calls', 'accepted', 'share', 'out of gas'], [...functions].sort((a, b) => share(a) - share(b)).map(row)));
}

function sourcesPart({sources = []}) {
  const missed = lines => lines.filter(line => !line.ran);
  const row = line => html('tr', {class: line.ran ? 'ran' : 'not-run'},
    html('th', {scope: 'row', class: 'number'}, `${line.number}`),
    html('td', {}, line.ran ? line.neverTied && 'never on its boundary' : never()),
    html('td', {}, html('code', {}, line.text)));
  const file = ({path, lines}) => folded(
    [path, ' ', html('span', {class: missed(lines).length ? 'never' : 'hint'}, `${lines.length - missed(lines).length} of ${lines.length}`)],
    () => html('table', {class: 'source'}, lines.map(row)));
  const all = sources.flatMap(source => source.lines);
  return part('Lines run', all.length, missed(all), sources.map(file));
}
