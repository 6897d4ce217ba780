// The plot of ratios. It is a table with a small drawing in each cell, so it wraps, scrolls and prints as
// one.

/**
 * @typedef {{at: (ratio: number) => number, ticks: number[]}} Scale `at` gives 0 to 1 for what is in view.
 */
/** @typedef {Pick<Contestant, 'ratio'|'ratio_low'|'ratio_high'|'speed'>} Estimate */
/** @typedef {{row: Row, labels: string[], cells: (Contestant|undefined)[]}} PlotLine */

const LINE_HEIGHT = 20;
const MOST_PANELS = 6;

/**
 * Round ratios, no two of them nearer than `gap` of the scale.
 * @param {Scale['at']} at
 * @param {number} gap
 */
function ratioTicks(at, gap) {
  const fits = (/** @type {number} */ ratio) => at(ratio) >= -1e-9 && at(ratio) <= 1 + 1e-9;
  const ticks = [1];
  const candidates = [10, 100, 1000, 0.1, 0.01, 0.001, 2, 0.5, 5, 0.2, 20, 0.05, 3];
  for (const step of [0.5, 0.1, 0.05, 0.01, 0.005]) {
    for (const multiple of [2, -2, 4, -4, 1, -1, 3, -3])
      candidates.push(Number((1 + multiple * step).toFixed(3)));
  }
  for (const ratio of candidates) {
    if (fits(ratio) && ticks.every(tick => Math.abs(at(tick) - at(ratio)) >= gap)) ticks.push(ratio);
  }
  return ticks;
}

/**
 * @param {Estimate[]} estimates
 * @param {number} zoom 0 shows them all.
 * @param {number} panels
 * @returns {Scale}
 */
function ratioScale(estimates, zoom, panels) {
  const reach = Math.max(zoom, 2 * report.threshold);
  const values = zoom ? [] : estimates.flatMap(it => [it.ratio ?? 1, it.ratio_low ?? 1, it.ratio_high ?? 1]);
  const [low, high] = extent([1 - reach, 1 + reach, ...values].map(Math.log));
  const margin = 0.04 * (high - low);
  const at = (/** @type {number} */ ratio) => (Math.log(ratio) - low + margin) / (high - low + 2 * margin);
  return {at, ticks: ratioTicks(at, 0.03 + 0.05 * panels)};
}

/** @param {Estimate} estimate @param {Scale} scale */
function ratioMarks({ratio, ratio_low: low, ratio_high: high}, scale) {
  if (ratio === null) return null;
  const at = (/** @type {number} */ value) => Math.min(Math.max(scale.at(value), 0), 1);
  const inView = (/** @type {number} */ value) => at(value) === scale.at(value);
  const y = LINE_HEIGHT / 2;
  const arrow = () => svg('svg', {x: across(at(ratio)), y},
    svg('path', {class: 'beyond', d: ratio > 1 ? 'M0 -5 l6 5 l-6 5' : 'M0 -5 l-6 5 l6 5'}));
  return [
    svg('rect', {
      class: 'bar',
      x: across(Math.min(at(1), at(ratio))),
      width: across(Math.abs(at(ratio) - at(1))),
      y: y - 4,
      height: 8
    }),
    low !== null && high !== null &&
      [
        svg('line', {class: 'interval', x1: across(at(low)), x2: across(at(high)), y1: y, y2: y}),
        [low, high].filter(inView).map(end => upright('cap', at(end), y - 6, y + 6)),
      ],
    inView(ratio) ? svg('circle', {class: 'point', cx: across(at(ratio)), cy: y, r: 3}) : arrow(),
  ];
}

/**
 * The drawing and the number.
 * @param {Estimate|undefined} estimate
 * @param {Scale} scale
 * @param {Content} instead
 * @param {string} tip
 */
function ratioCells(estimate, scale, instead, tip) {
  const [from, to] = [1 - report.threshold, 1 + report.threshold].map(scale.at);
  const kind = estimate?.speed ?? '';
  const drawing =
    svg('svg', {class: kind, width: '100%', height: LINE_HEIGHT, role: 'img', 'aria-label': tip},
      scale.ticks.map(tick => upright('grid', scale.at(tick), 0, LINE_HEIGHT)),
      svg('rect', {class: 'band', x: across(from), width: across(to - from), height: LINE_HEIGHT}),
      upright('unity', scale.at(1), 0, LINE_HEIGHT), estimate && ratioMarks(estimate, scale));
  return [
    html('td', {class: 'track', title: tip}, drawing),
    html('td', {class: `number ${kind}`}, estimate?.ratio ? ratioText(estimate.ratio) : instead),
  ];
}

/** @param {Row} row @param {Contestant|undefined} contestant @param {Scale} scale */
function contestantCells(row, contestant, scale) {
  if (!contestant)
    return ratioCells(undefined, scale, row.failure ? span('bad', '✕ failed') : ABSENT, 'no result');
  const {name, ratio, speed, verdict} = contestant;
  const result =
    ratio === null ? `${verdict}, no ratio` : `${ratioText(ratio)} (${intervalText(contestant)}), ${speed}`;
  const unranked = contestant.time ? span('soft', 'no baseline') : ABSENT;
  const instead = isFailing(contestant) ? verdictMark(contestant) : unranked;
  return ratioCells(contestant, scale, instead, `${name}: ${result}`);
}

/**
 * A few contestants over many cases get a panel each. Otherwise each gets a line.
 * @param {Row[]} rows
 * @param {string[]} names
 */
function plotLayout(rows, names) {
  const named = rowAxes.length === 0 ||
    distinct(report.rows.map(row => pairsText(row.variant))).length < report.rows.length;
  const headings = named ? ['case'] : rowAxes;
  const labelsOf = (/** @type {Row} */ row) => named ? [row.name] : rowAxes.map(axis => axisValue(row, axis));
  if (names.length === 1 || (names.length <= MOST_PANELS && report.rows.length > 2)) {
    const lines =
      rows.map(row => ({row, labels: labelsOf(row), cells: names.map(name => contestantOf(row, name))}));
    return {headings, panels: names, lines};
  }
  const lines =
    rows.flatMap(row => names.filter(name => row.failure || contestantOf(row, name))
                   .map(name => ({row, labels: [...labelsOf(row), name], cells: [contestantOf(row, name)]})));
  return {headings: [...headings, 'contestant'], panels: [''], lines};
}

/** @param {PlotLine} line @param {PlotLine|undefined} above @param {Scale} scale */
function plotLine({row, labels, cells}, above, scale) {
  const firstNew = labels.findIndex((label, index) => label !== above?.labels[index]);
  const headers = labels.map((label, index) => {
    const attributes = {class: index < firstNew ? 'repeated' : '', title: label};
    const last = index === labels.length - 1;
    const text = last ?
      html('button', {...attributes, 'aria-label': `Show ${labels.join(', ')}`}, label || ABSENT) :
      html('span', attributes, label);
    return html('th', {class: 'label', scope: 'row'}, text);
  });
  return html('tr', {'data-row': report.rows.indexOf(row), click: () => openCase(row)}, headers,
    cells.map(cell => contestantCells(row, cell, scale)));
}

/** @param {(Contestant|undefined)[]} cells @param {Scale} scale */
function meanCells(cells, scale) {
  const logarithms = cells.flatMap(cell => cell?.ratio ? [Math.log(cell.ratio)] : []);
  const ratio = logarithms.length > 0 ? Math.exp(sum(logarithms) / logarithms.length) : null;
  return ratioCells({ratio, ratio_low: null, ratio_high: null, speed: null}, scale, ABSENT,
    `geometric mean of ${counted(logarithms.length, 'case')}`);
}

/** @param {Row[]} rows @param {string[]} names @param {number} zoom */
function ratioPlot(rows, names, zoom) {
  const {headings, panels, lines} = plotLayout(rows, names);
  const scale =
    ratioScale(lines.flatMap(line => line.cells.flatMap(cell => cell ?? [])), zoom, panels.length);
  const axis = (/** @type {string} */ tag) =>
    panels.map(() => [html(tag, {class: 'track'}, tickLabels(scale.ticks, scale.at, '')), html(tag)]);
  const head = html('thead', {},
    html('tr', {},
      headings.map(text => html('th', {class: 'label', rowspan: 2, scope: 'col'}, span('', text))),
      panels.map(name => html('th', {class: 'panel', colspan: 2, scope: 'col'}, html('div', {}, name)))),
    html('tr', {}, axis('th')));
  const blocks = groupBy(lines, line => headings.length > 1 ? line.labels[0] : '');
  const bodies = [...blocks.values()].map(
    block => html('tbody', {}, block.map((line, index) => plotLine(line, block[index - 1], scale))));
  const means = panels[0] !== '' && lines.length > 1 &&
    html('tr', {id: 'means'},
      html('th', {colspan: headings.length, scope: 'row', class: 'label'}, 'geometric mean'),
      panels.map((_, index) => meanCells(lines.map(line => line.cells[index]), scale)));
  const foot = html('tfoot', {}, means, html('tr', {}, html('td', {colspan: headings.length}), axis('td')));
  return html('table', {class: 'plot'}, head, bodies, foot);
}

/** @param {Row[]} rows @param {string[]} shown */
function drawRatios(rows, shown) {
  const names = shown.filter(name => name !== report.baseline);
  if (!rows.some(row => names.some(name => contestantOf(row, name)?.ratio))) {
    const why = anyTimed ? 'No case shown has a time for both the baseline and another contestant.' :
                           'Nothing was timed.';
    return fill(byId('ratios'), sectionTitle('Ratios'), html('p', {class: 'soft'}, why));
  }
  const holder = scrolling('', null);
  const zooms = [0, 0.25, 0.1, 0.02];
  const draw = (/** @type {number} */ zoom) => {
    view.zoom = zoom;
    fill(holder, ratioPlot(rows, names, zooms[zoom]));
    holder.classList.toggle('fits', holder.scrollWidth <= holder.clientWidth);
    markChosenCase();
  };
  const legend = ['faster', 'same', 'unclear', 'slower'].map(
    speed => span(speed,
      svg('svg', {width: 10, height: 10}, svg('circle', {class: 'point', cx: 5, cy: 5, r: 3})), speed));
  const band = `±${percentText(report.threshold)}`;
  fill(byId('ratios'),
    sectionTitle(`Time relative to ${report.baseline}`, html('div', {class: 'legend'}, legend),
      html('div', {class: 'controls'},
        labelledMenu('scale', zooms.map(zoom => zoom ? `±${percentText(zoom)}` : 'fit'), view.zoom, draw))),
    holder,
    caption(
      `Left of 1 is faster. The scale is logarithmic, whiskers are 95% confidence intervals, and the grey band is ${
        band}. `,
      'Faster or slower means that the whole interval lies beyond the band, and same that it lies inside. ',
      'Choose a line to see that case below.'));
  draw(view.zoom);
}
