// The tree of blocks as it stands after the current step. A click on a block goes to the step that brought it.

function blockTree(trace, position, goTo) {
  const [COLUMN, ROW, WIDTH, HEIGHT] = [76, 48, 56, 36];
  const boxes = trace.blocks?.boxes ?? [];
  if (!boxes.length) return null;
  const now = trace.numberAt(position);
  const byId = new Map(boxes.map(box => [box.id, box]));
  const tips = boxes.filter(box => box.tipAfter.includes(now));
  const best = new Set();
  for (let box of tips) for (; !best.has(box); box = byId.get(box.parent)) best.add(box);
  const draw = box => {
    const [x, y, parent] = [box.column * COLUMN + 2, box.row * ROW + 2, byId.get(box.parent)];
    const unsent = box.step < 0 || box.step > now;
    const role = tips.includes(box) ? (tips.length > 1 ? 'tied' : 'tip') : unsent ? 'not sent' : box.id === 0 ? 'genesis' : `${box.transactions} tx`;
    const brought = box.step > trace.omitted && trace.step(box.step - trace.omitted);
    return svg('g', {class: classes('block', best.has(box) && 'best', unsent && 'unsent'), onclick: () => brought && goTo(box.step - trace.omitted)},
      brought && svg('title', {}, `step ${box.step}: ${brought.arguments}`),
      parent !== box && svg('path', {d: `M${x - COLUMN + WIDTH},${parent.row * ROW + 2 + HEIGHT / 2} h${(COLUMN - WIDTH) / 2} V${y + HEIGHT / 2} H${x}`}),
      svg('rect', {x, y, width: WIDTH, height: HEIGHT, rx: 4}),
      svg('text', {x: x + WIDTH / 2, y: y + 15, class: 'id'}, String(box.id)),
      svg('text', {x: x + WIDTH / 2, y: y + 29}, role));
  };
  const extent = (side, pitch) => (Math.max(...boxes.map(box => box[side])) + 1) * pitch;
  const [width, height] = [extent('column', COLUMN), extent('row', ROW)];
  return svg('svg', {class: 'blocks', width, viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': `The blocks after step ${now}`},
    boxes.map(draw));
}
