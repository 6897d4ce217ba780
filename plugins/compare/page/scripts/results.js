// The table of every result.

/** @param {Contestant} contestant @param {'max_error'|'max_relative_error'|'max_ulp_error'} field */
function largestError(contestant, field) {
  const errors = contestant.checks.flatMap(check => check[field] ?? []);
  return errors.length > 0 ? errorText(extent(errors)[1]) : ABSENT;
}

/** @type {{heading: string, kind: string, cell: (contestant: Contestant, row: Row) => Content}[]} */
const RESULT_COLUMNS = [
  {
    heading: 'contestant',
    kind: '',
    cell: (it, row) => [it.name, it.name === row.fastest && span('soft', ' (fastest)')]
  },
  {heading: 'verdict', kind: '', cell: verdictMark},
  {heading: 'median', kind: 'number', cell: it => it.time ? timeText(it.time.median_us) : ABSENT},
  {heading: 'ratio', kind: 'number', cell: it => it.ratio === null ? ABSENT : ratioText(it.ratio)},
  {heading: '95% interval', kind: 'number', cell: intervalText},
  {heading: 'speed', kind: '', cell: it => span(it.speed ?? '', it.speed ?? ABSENT)},
  {heading: 'abs. error', kind: 'number', cell: it => largestError(it, 'max_error')},
  {heading: 'rel. error', kind: 'number', cell: it => largestError(it, 'max_relative_error')},
  {heading: 'ULP', kind: 'number', cell: it => largestError(it, 'max_ulp_error')},
  {
    heading: 'cubin',
    kind: 'mono soft',
    cell: it => html('span', {title: it.cubin_sha256 ?? ''}, it.cubin_sha256?.slice(0, 8) ?? ABSENT)
  },
];

/** @param {Row} row */
function resultGroup(row) {
  const colspan = RESULT_COLUMNS.length;
  const problem = (/** @type {string|null} */ text) =>
    text && html('tr', {class: 'failing'}, html('td', {colspan}, html('pre', {class: 'problem'}, text)));
  const lines = inOrder(row).filter(isShown).map(
    contestant => [html('tr', {class: isFailing(contestant) ? 'failing' : ''},
                     RESULT_COLUMNS.map(({kind, cell}) => html('td', {class: kind}, cell(contestant, row)))),
      problem(contestant.problems.join('\n')),
  ]);
  const title = html('th', {colspan, scope: 'rowgroup'},
    html('button', {click: () => openCase(row)}, row.name), row.failure && span('bad', ' ✕ not measured'));
  return html('tbody', {}, html('tr', {class: 'group'}, title), problem(row.failure), lines);
}

/** @param {Row[]} rows */
function drawResults(rows) {
  const head = html('tr', {}, RESULT_COLUMNS.map(({heading,
    kind}) => html('th', {class: kind === 'number' ? kind : '', scope: 'col'}, heading)));
  fill(byId('results'), sectionTitle('Results', span('soft', counted(rows.length, 'case'))),
    scrolling('tall', html('table', {}, html('thead', {}, head), rows.map(resultGroup))),
    caption(
      'Errors are the largest over all checked buffers. ok: as expected. agrees: the same as another contestant. ',
      'unchecked: there was nothing to compare with. A result that is wrong, differs or failed has no time.'));
}
