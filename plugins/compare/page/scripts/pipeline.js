// The graph of stages, with the variants of a stage folded into one box.

/**
 * A box, or with no stages the place where a long edge crosses a column.
 * @typedef {{label: string, stages: Stage[], sources: Box[], column: number, y: number}} Box
 */

const BOX = {
  width: 132,
  height: 56,
  across: 160,
  down: 70
};

/** Each box stands as far right as its users allow, which keeps edges short. */
function foldedStages() {
  /** @type {Box[]} */
  const boxes = [...groupBy(report.stages, stage => stage.label)].map(
    ([label, stages]) => ({label, stages, sources: [], column: 0, y: 0}));
  for (const box of boxes) {
    const labels = box.stages.flatMap(stage => stage.from.map(source => stagesById.get(source.stage)?.label));
    box.sources = boxes.filter(other => other !== box && labels.includes(other.label));
  }
  // No path is longer than the number of boxes.
  for (let pass = 0; pass < boxes.length; pass++) {
    for (const box of boxes) {
      for (const source of box.sources) source.column = Math.min(source.column, box.column - 1);
    }
  }
  return boxes;
}

/**
 * Left to right, each box as near to its sources' height as its neighbours allow.
 * @param {Box[]} boxes
 */
function inColumns(boxes) {
  const all = [...boxes];
  for (const box of all) {
    box.sources = box.sources.map(source => {
      if (source.column >= box.column - 1) return source;
      const crossing = {label: '', stages: [], sources: [source], column: box.column - 1, y: 0};
      all.push(crossing);
      return crossing;
    });
  }
  const columns = [...groupBy(all, box => box.column)].sort(([a], [b]) => a - b).map(([, column]) => column);
  const [, tallest] = extent(columns.map(column => column.length));
  columns.forEach((column, index) => {
    const wanted = (/** @type {Box} */ box) =>
      box.sources.length > 0 ? sum(box.sources.map(it => it.y)) / box.sources.length : Number.MAX_VALUE;
    column.sort((a, b) => wanted(a) - wanted(b));
    column.forEach((box, place) => Object.assign(
                     box, {column: index, y: (place + (tallest - column.length) / 2) * BOX.down}));
  });
  return {all, width: (columns.length - 1) * BOX.across + BOX.width + 4, height: tallest * BOX.down};
}

/** @param {Box} from @param {Box} to */
function edge(from, to) {
  const [x1, x2] = [from.column * BOX.across + BOX.width, to.column * BOX.across];
  const [y1, y2] = [from.y + BOX.height / 2, to.y + BOX.height / 2];
  const middle = (x1 + x2) / 2;
  const end = to.stages.length > 0 ? 'm-5 -3.5 l5 3.5 l-5 3.5' : `h${BOX.width}`;
  return svg('path', {d: `M${x1} ${y1} C${middle} ${y1} ${middle - 5} ${y2} ${x2 - 5} ${y2} h5 ${end}`});
}

/** @param {Box} box */
function stageTable({label, stages}) {
  const hashes = (/** @type {Stage} */ stage) => stage.outputs.map(
    ({name, sha256}) => html('div', {class: 'mono hash', title: sha256}, `${name} ${sha256.slice(0, 12)}`));
  const lines =
    stages.map(stage => [pairsText(stage.variant) || label,
                 [span(stage.status === 'done' ? '' : 'bad', stage.status), stage.reused && ', reused'],
                 secondsText(stage.seconds).replace(' ', '\u00a0'),
                 span('mono hash', pairsText(stage.options)),
                 hashes(stage),
  ]);
  return scrolling(
    'tall', table({id: 'variants'}, [label, 'status', 'time', 'options', 'SHA-256 of outputs'], lines));
}

/** @param {Box} box @param {(button: Element) => void} choose */
function stageButton({label, stages, column, y}, choose) {
  const failed = stages.filter(stage => stage.status !== 'done').length;
  const runs = stages.length > 1 ? `${stages.length} × ` : '';
  const button = html('button', {
    class: stages.length > 1 ? 'folded' : '',
    title: label,
    'aria-pressed': false,
    click: () => choose(button)
  },
    html('b', {}, label), span('soft', stages[0].use),
    failed > 0 ?
      span('bad', stages.length > 1 ? `✕ ${failed} of ${stages.length} failed` : `✕ ${stages[0].status}`) :
      span('soft', runs + secondsText(sum(stages.map(stage => stage.seconds)) / stages.length)));
  Object.assign(button.style,
    {left: `${column * BOX.across}px`, top: `${y}px`, width: `${BOX.width}px`, height: `${BOX.height}px`});
  return button;
}

function drawPipeline() {
  const title = sectionTitle('Pipeline');
  if (report.stages.length === 0)
    return fill(byId('pipeline'), title, html('p', {class: 'soft'}, 'The report records no stages.'));
  const boxes = foldedStages();
  const {all, width, height} = inColumns(boxes);
  const details = html('div');
  const buttons = boxes.map(box => stageButton(box, chosen => {
    for (const button of buttons) button.setAttribute('aria-pressed', String(button === chosen));
    fill(details, stageTable(box));
  }));
  const edges = all.map(box => box.sources.map(source => edge(source, box)));
  fill(byId('pipeline'), title,
    scrolling(
      '', html('div', {class: 'dag'}, svg('svg', {width, height, 'aria-hidden': true}, edges), buttons)),
    caption(
      'A stack stands for the variants of a stage, with their number and mean time. Choose a box for options and hashes.'),
    details);
}
