// Lays a small directed graph out in rows. States take the even rows; an edge gets a waypoint in each row that it
// crosses, the first of which holds its label, so that nothing overlaps.

const ROW_HEIGHT = 40;
const GAP = 14;

/** Each state's row: the longest path to it, not counting edges that close a cycle. Absence comes first. */
function rowsOfStates(edges) {
  const states = [...new Set(edges.flatMap(edge => [edge.from, edge.to]))];
  const seen = new Set();
  const order = [];
  const visit = state => {
    if (seen.has(state)) return;
    seen.add(state);
    edges.filter(edge => edge.from === state).forEach(edge => visit(edge.to));
    order.unshift(state);
  };
  (states.includes(null) ? [null, ...states] : states).forEach(visit);
  const rows = new Map();
  for (const state of order) {
    const above = edges.filter(edge => edge.to === state && rows.has(edge.from)).map(edge => rows.get(edge.from));
    rows.set(state, Math.max(-2, ...above) + 2);
  }
  return rows;
}

/** Moves each point of a row towards its neighbours on one side, keeping the points apart. */
function settle(row, side) {
  const mean = values => values.reduce((sum, value) => sum + value, 0) / values.length;
  const wanted = new Map(row.map(point => [point, point[side].length ? mean(point[side].map(other => other.x)) : point.x]));
  row.sort((a, b) => wanted.get(a) - wanted.get(b));
  const pack = (points, direction) => {
    let edge = -Infinity;
    return points.map(point => {
      const x = Math.max(direction * wanted.get(point), edge + GAP + point.width / 2);
      edge = x + point.width / 2;
      return direction * x;
    });
  };
  const rightwards = pack(row, 1);
  const leftwards = pack([...row].reverse(), -1).reverse();
  row.forEach((point, i) => point.x = (rightwards[i] + leftwards[i]) / 2);
}

/** Gives a point for each state, and for each edge its points from start to end. */
function layOut(edges, stateWidth, labelWidth) {
  const rows = [];
  const add = (row, width) => {
    const point = {row, width, x: 0, y: (row + 0.5) * ROW_HEIGHT, above: [], below: []};
    (rows[row] ??= []).push(point);
    return point;
  };
  const states = new Map([...rowsOfStates(edges)].map(([state, row]) => [state, add(row, stateWidth(state))]));
  const routes = edges.map(edge => {
    const route = [states.get(edge.from)];
    const end = states.get(edge.to);
    const direction = Math.sign(end.row - route[0].row);
    for (let row = route[0].row + direction; row !== end.row; row += direction) {
      route.push(add(row, route.length === 1 ? labelWidth(edge) : 0));
    }
    route.push(end);
    (direction > 0 ? route : [...route].reverse()).reduce((upper, lower) => {
      upper.below.push(lower);
      lower.above.push(upper);
      return lower;
    });
    return route;
  });
  for (let sweep = 0; sweep < 4; sweep++) {
    [...rows].reverse().forEach(row => settle(row, 'below'));
    rows.forEach(row => settle(row, 'above'));
  }
  const left = Math.min(...rows.flat().map(point => point.x - point.width / 2)) - GAP;
  const right = Math.max(...rows.flat().map(point => point.x + point.width / 2)) + GAP;
  return {states, routes, left, width: right - left, height: rows.length * ROW_HEIGHT};
}
