// Numbers and values as text.

const ABSENT = '–';

/** @param {number} ratio */
function ratioText(ratio) { return ratio.toFixed(ratio < 0.1 ? 4 : ratio < 100 ? 3 : 1); }

/** @param {Contestant} contestant */
function intervalText({ratio_low: low, ratio_high: high}) {
  return low === null || high === null ? ABSENT : `${ratioText(low)} to ${ratioText(high)}`;
}

/** @param {number} fraction */
function percentText(fraction) { return `${Number((100 * fraction).toFixed(1))}%`; }

/** @param {number} microseconds */
function timeText(microseconds) {
  return microseconds >= 10000 ? `${(microseconds / 1000).toFixed(2)} ms` : `${microseconds.toFixed(2)} µs`;
}

/** @param {number} seconds */
function secondsText(seconds) { return `${seconds.toFixed(2)} s`; }

/** @param {number} error */
function errorText(error) {
  return Number.isInteger(error) && error < 1e6 ? String(error) : error.toExponential(1);
}

/** @param {number} count @param {string} noun */
function counted(count, noun) { return `${count} ${noun}${count === 1 ? '' : 's'}`; }

/** @param {unknown} value */
function valueText(value) { return typeof value === 'string' ? value : JSON.stringify(value) ?? ''; }

/** @param {Record<string, unknown>} values */
function pairsText(values) {
  return Object.entries(values).map(([name, value]) => `${name}=${valueText(value)}`).join(', ');
}

/** @param {Row['device']} device */
function deviceText({kind, name, arch, driver}) {
  return kind === 'gpu' ? `${name} (${arch}), driver ${driver}` : 'CPU emulator';
}

/** @param {Contestant} contestant */
function verdictMark(contestant) {
  const text = contestant.verdict.replace('_', ' ');
  return isFailing(contestant) ? span('bad', `✕ ${text}`) : span('', text);
}

/**
 * JSON in which what fits on a line stays on one.
 * @param {unknown} value
 * @returns {string}
 */
function jsonText(value, indent = '') {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const [open, close] = isList ? '[]' : '{}';
  const inner = `${indent}  `;
  const parts = Object.entries(value).map(
    ([key, item]) => (isList ? '' : `${JSON.stringify(key)}: `) + jsonText(item, inner));
  const line = open + parts.join(', ') + close;
  if (indent.length + line.length <= 110) return line;
  return `${open}\n${parts.map(part => inner + part).join(',\n')}\n${indent}${close}`;
}
