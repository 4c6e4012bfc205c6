// Draws the states of a family of keys, with an arrow for each transition.

const NODE_HEIGHT = 24;
const CLEARANCE = 6;

const timesOf = edge => (edge.count ? number(edge.count) : 'never');

function arrow(edge, route) {
  const direction = Math.sign(route.at(-1).y - route[0].y);
  // An edge runs straight through a row of boxes and a little beyond, and bends only between the rows.
  const across = (point, x) => [-1, 1].map(side => ({x, y: point.y + side * direction * (point.row % 2 ? 0 : NODE_HEIGHT / 2 + CLEARANCE)}));
  const port = (state, neighbour) => state.x + Math.max(-state.width / 2.5, Math.min(state.width / 2.5, (neighbour.x - state.x) / 4));
  const [from, to] = [route[0], route.at(-1)];
  const start = {x: port(from, route[1]), y: from.y + direction * NODE_HEIGHT / 2};
  const end = {x: port(to, route.at(-2)), y: to.y - direction * NODE_HEIGHT / 2};
  const points = [start, across(from, start.x)[1], ...route.slice(1, -1).flatMap(point => across(point, point.x)), across(to, end.x)[0], end];
  const curves = points.slice(1).map((next, i) => {
    const middle = (points[i].y + next.y) / 2;
    return `C${points[i].x},${middle} ${next.x},${middle} ${next.x},${next.y}`;
  });
  const {x, y} = end;
  return svg('g', {class: classes('edge', !edge.count && 'never')},
    svg('title', {}, `${edge.from ?? 'absent'} → ${edge.to ?? 'absent'}: ${timesOf(edge)}`),
    svg('path', {d: `M${start.x},${start.y} ${curves.join(' ')}`}),
    svg('polygon', {points: `${x},${y} ${x - 4},${y - 7 * direction} ${x + 4},${y - 7 * direction}`}),
    svg('text', {x: route[1].x, y: route[1].y}, timesOf(edge)));
}

function stateGraph(keys, transitions, reached) {
  const edges = transitions.filter(edge => edge.from !== edge.to);
  if (!edges.length) return null;
  const {states, routes, left, width, height} =
    layOut(edges, state => 7 * (state ?? 'absent').length + 22, edge => 6 * timesOf(edge).length);
  const node = ([state, {x, y, width}]) => svg('g', {class: classes('node', !reached.has(state) && 'never')},
    svg('rect', {x: x - width / 2, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: 6}),
    svg('text', {x, y, class: state === null && 'absent'}, state ?? 'absent'));
  return svg('svg', {class: 'graph', viewBox: `${left} 0 ${width} ${height}`, width, role: 'img', 'aria-label': `The states of ${keys}`},
    edges.map((edge, i) => arrow(edge, routes[i])), [...states].map(node));
}
