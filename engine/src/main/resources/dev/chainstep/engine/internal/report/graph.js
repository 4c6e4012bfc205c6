// Draws the states of a family of keys, with an arrow for each transition.

const NODE_HEIGHT = 24;

const timesOf = edge => (edge.count ? number(edge.count) : 'never');

function arrow(edge, route) {
  const direction = Math.sign(route.at(-1).y - route[0].y);
  const port = (state, neighbour, side) => ({
    x: state.x + Math.max(-state.width / 2.5, Math.min(state.width / 2.5, (neighbour.x - state.x) / 4)),
    y: state.y + side * NODE_HEIGHT / 2,
  });
  const points = [port(route[0], route[1], direction), ...route.slice(1, -1), port(route.at(-1), route.at(-2), -direction)];
  const curves = points.slice(1).map((to, i) => {
    const middle = (points[i].y + to.y) / 2;
    return `C${points[i].x},${middle} ${to.x},${middle} ${to.x},${to.y}`;
  });
  const {x, y} = points.at(-1);
  return svg('g', {class: classes('edge', !edge.count && 'never')},
    svg('title', {}, `${edge.from ?? 'absent'} → ${edge.to ?? 'absent'}: ${timesOf(edge)}`),
    svg('path', {d: `M${points[0].x},${points[0].y} ${curves.join(' ')}`}),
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
