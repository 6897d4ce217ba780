// The report, and what several sections ask of it.

/** @type {Report} */
const report = JSON.parse(byId('report').textContent ?? '');

const contestantNames = report.summary.map(summary => summary.contestant);
const rowAxes = distinct(report.rows.flatMap(row => Object.keys(row.variant)));
const stagesById = new Map(report.stages.map(stage => [stage.id, stage]));
const anyTimed = report.rows.some(row => row.contestants.some(contestant => contestant.time));

/** @template T @param {T[]} values */
function distinct(values) { return [...new Set(values)]; }

/** @param {number[]} values */
function sum(values) { return values.reduce((a, b) => a + b, 0); }

/**
 * Unlike `Math.min(...values)`, for any number of them.
 * @param {number[]} values
 */
function extent(values) {
  return values.reduce(([low, high], x) => [Math.min(low, x), Math.max(high, x)], [Infinity, -Infinity]);
}

/** @template T, K @param {T[]} items @param {(item: T) => K} keyOf */
function groupBy(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/**
 * For keys that users choose, such as `constructor`.
 * @template T
 * @param {Record<string, T>} object
 * @param {string} key
 */
function own(object, key) { return Object.hasOwn(object, key) ? object[key] : undefined; }

/** @param {{variant: Variant}} item @param {string} axis */
function axisValue(item, axis) { return valueText(own(item.variant, axis)); }

/** @param {Row} row @param {string} name */
function contestantOf(row, name) { return row.contestants.find(contestant => contestant.name === name); }

/** @param {Contestant} contestant */
function isFailing(contestant) { return ['wrong', 'differs', 'failed'].includes(contestant.verdict); }

/**
 * The baseline first.
 * @param {Row} row
 */
function inOrder(row) {
  const rank = (/** @type {Contestant} */ contestant) => contestant.name === report.baseline ? 0 : 1;
  return [...row.contestants].sort((a, b) => rank(a) - rank(b));
}

/** Each tool that a stage called, once. Those with a version come first. */
function toolsUsed() {
  const tools =
    report.stages.flatMap(stage => stage.tools).map(tool => ({...tool, name: tool.path.replace(/.*\//, '')}));
  const groups = groupBy(tools, tool => `${tool.name} ${tool.version} ${tool.sha256}`);
  return [...groups.values()].map(([tool]) => tool).sort((a, b) => Number(!a.version) - Number(!b.version));
}
