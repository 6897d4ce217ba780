// What the reader has chosen, the filters that change it, and the first drawing.

const view = {
  /** @type {Map<string, string>} The one value shown of each filtered axis. */
  filters: new Map(),
  /** @type {Row|undefined} */
  row: undefined,
  /** Whether the reader chose `row`. */
  picked: false,
  zoom: 0,
  tab: 0,
};

/** @param {{variant: Variant}} item */
function passesFilters(item) {
  return [...view.filters].every(
    ([axis, value]) => !Object.hasOwn(item.variant, axis) || axisValue(item, axis) === value);
}

function shownRows() { return report.rows.filter(passesFilters); }

/** @param {Contestant} contestant */
function isShown(contestant) { return contestant.name === report.baseline || passesFilters(contestant); }

function drawFiltered() {
  const rows = shownRows();
  const names = new Set(report.rows.flatMap(row => row.contestants).filter(isShown).map(it => it.name));
  drawRatios(rows, contestantNames.filter(name => names.has(name)));
  drawCase();
  drawResults(rows);
}

function drawFilters() {
  const items = report.rows.flatMap(row => [row, ...row.contestants]);
  fill(byId('filters'), distinct([...rowAxes, ...report.contestant_axes]).map(axis => {
    const values =
      distinct(items.filter(item => Object.hasOwn(item.variant, axis)).map(item => axisValue(item, axis)));
    return values.length > 1 && labelledMenu(axis, ['all', ...values], 0, index => {
      view.filters.delete(axis);
      if (index > 0) view.filters.set(axis, values[index - 1]);
      drawFiltered();
    });
  }));
}

drawHeading();
drawFilters();
drawFiltered();
drawPipeline();
drawMethod();
