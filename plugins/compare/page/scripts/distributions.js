// One case's raw samples: how they are spread, and how they moved from round to round.

const STRIP_HEIGHT = 40;

/**
 * The range without the outermost hundredth at each end, which would flatten the rest.
 * @param {number[]} samples
 */
function bulkOf(samples) {
  const sorted = [...samples].sort((a, b) => a - b);
  const cut = Math.floor(sorted.length / 100);
  return [sorted[cut], sorted[sorted.length - 1 - cut]];
}

/** @param {number} low @param {number} high */
function linearTicks(low, high) {
  const unit = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = unit * ([1, 2, 5].find(multiple => (high - low) / (unit * multiple) <= 6) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from(
    {length: Math.floor(high / step) - first + 1}, (_, i) => Number(((first + i) * step).toPrecision(10)));
}

/** @param {Time} time @param {(microseconds: number) => number} at @param {number[]} ticks */
function histogram(time, at, ticks) {
  const binCount = 150;
  const bins = groupBy(time.samples_us.filter(sample => at(sample) >= 0 && at(sample) < 1),
    sample => Math.floor(at(sample) * binCount));
  const [, fullest] = extent([...bins.values()].map(bin => bin.length));
  const floor = STRIP_HEIGHT - 9;
  const bars = [...bins].map(([index, {length}]) => {
    const height = Math.max(1, (floor - 4) * length / fullest);
    return svg('rect', {
      class: 'histogram',
      x: across(index / binCount),
      width: across(1 / binCount),
      y: floor - height,
      height
    },
      svg('title', {}, counted(length, 'sample')));
  });
  return svg('svg', {
    width: '100%',
    height: STRIP_HEIGHT,
    role: 'img',
    'aria-label': `quartiles ${timeText(time.q1_us)} and ${timeText(time.q3_us)}`
  },
    ticks.map(tick => upright('grid', at(tick), 0, STRIP_HEIGHT)), bars, svg('line', {
      class: 'quartiles',
      x1: across(at(time.q1_us)),
      x2: across(at(time.q3_us)),
      y1: floor + 4,
      y2: floor + 4
    }),
    upright('median', at(time.median_us), floor, floor + 8));
}

/** @param {Time} time @param {number} reach The deviation from the median at the strip's edge. */
function roundsStrip({samples_us: samples, median_us: median}, reach) {
  const dots = samples.map((sample, round) => {
    const deviation = Math.min(Math.max((sample / median - 1) / reach, -1), 1);
    return `M${((round + 0.5) / samples.length * 1000).toFixed(1)} ${
      (STRIP_HEIGHT / 2 - deviation * (STRIP_HEIGHT / 2 - 4)).toFixed(1)}h.01`;
  });
  return svg('svg', {
    width: '100%',
    height: STRIP_HEIGHT,
    viewBox: `0 0 1000 ${STRIP_HEIGHT}`,
    preserveAspectRatio: 'none',
    'aria-hidden': true
  },
    svg('line', {class: 'grid', x2: 1000, y1: STRIP_HEIGHT / 2, y2: STRIP_HEIGHT / 2}),
    svg('path', {class: 'rounds', d: dots.join('')}));
}

/** @param {Contestant[]} contestants */
function distributions(contestants) {
  const timed =
    contestants.flatMap(({name, time}) => time ? [{name, time, bulk: bulkOf(time.samples_us)}] : []);
  if (timed.length === 0) return null;
  const [least, most] = extent(timed.flatMap(it => it.bulk));
  const margin = Math.max(0.04 * (most - least), 0.001 * most);
  const [low, high] = [least - margin, most + margin];
  const at = (/** @type {number} */ microseconds) => (microseconds - low) / (high - low);
  const ticks = linearTicks(low, high);
  const [, reach] =
    extent([0.001, ...timed.flatMap(it => it.bulk.map(end => Math.abs(end / it.time.median_us - 1)))]);
  const outside =
    timed.flatMap(it => it.time.samples_us).filter(sample => sample < low || sample >= high).length;
  const axis = tickLabels(ticks, at, ' µs');
  const head = html('tr', {}, html('th', {class: 'label'}, 'contestant'),
    html('th', {class: 'track', width: '55%'}, axis), html('th', {class: 'number'}, 'median'),
    html('th', {class: 'track'}, `by round, ±${percentText(reach)} of the median`));
  const lines = timed.map(
    ({name, time}) => html('tr', {}, html('th', {class: 'label', scope: 'row', title: name}, span('', name)),
      html('td', {class: 'track'}, histogram(time, at, ticks)),
      html('td', {class: 'number'}, timeText(time.median_us)),
      html('td', {class: 'track'}, roundsStrip(time, reach))));
  return [
    html('h3', {}, 'Timing distributions'),
    scrolling('tall',
      html('table', {id: 'distributions', class: 'plot'}, html('thead', {}, head), html('tbody', {}, lines))),
    caption(
      'Left: a histogram of the samples, over their median and quartiles. Right: the same samples in the order measured. ',
      outside > 0 && `Off the scale: ${counted(outside, 'sample')}.`),
  ];
}
