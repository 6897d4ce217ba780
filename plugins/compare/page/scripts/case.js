// The section on one case, and the choice of that case.

function markChosenCase() {
  for (const line of document.querySelectorAll('tr[data-row]'))
    line.classList.toggle(
      'chosen', view.picked && report.rows[Number(line.getAttribute('data-row'))] === view.row);
}

/** @param {Row} row */
function openCase(row) {
  view.row = row;
  view.picked = true;
  drawCase();
  byId('case').focus({preventScroll: true});
  byId('case').scrollIntoView();
}

/** @param {Row} row */
function caseFacts({method, seeds, reference, fastest, device}) {
  const endings = {samples: 'as many as asked', precision: 'until precise', max_seconds: 'until time was up'};
  return [
    fastest && `Fastest: ${fastest}.`,
    device.kind === 'cpu' && 'It ran on the CPU emulator, and was not timed.',
    method &&
      `${counted(method.rounds, 'round')} (${own(endings, method.stopped) ?? 'the most allowed'}) after ${
        method.warmup} to warm up, ` +
        `${method.l2} L2, order seed ${method.seed}.`,
    Object.keys(seeds).length > 0 && `Input seeds: ${pairsText(seeds)}.`,
    reference && `Results were checked against ${reference}.`,
  ].filter(Boolean)
    .join(' ');
}

/** @param {Row} row @param {Contestant[]} contestants */
function caseProblems(row, contestants) {
  const notice = (/** @type {Content} */ title, /** @type {string} */ text) =>
    html('div', {class: 'notice'}, title, html('pre', {class: 'problem'}, text));
  return [
    row.failure && notice(span('bad', '✕ not measured'), row.failure),
    contestants.filter(it => isFailing(it) || it.problems.length > 0)
      .map(it => notice([html('b', {}, it.name), ' ', verdictMark(it)], it.problems.join('\n'))),
  ];
}

/** @param {Row} row @param {Contestant[]} contestants */
function caseKernels(row, contestants) {
  const kernels = distinct([...row.kernels, ...contestants.flatMap(it => it.code.map(code => code.kernel))]);
  const body = html('div');
  const draw = (/** @type {number} */ index) => {
    const entry = (/** @type {Contestant} */ contestant) =>
      ({contestant, code: contestant.code.find(code => code.kernel === kernels[index])});
    const entries = contestants.map(entry);
    const baseline = contestantOf(row, report.baseline);
    fill(body, why(entries, kernels[index]), codeTabs(entries, baseline && entry(baseline)));
  };
  draw(0);
  return [kernels.length > 1 && html('p', {}, labelledMenu('kernel', kernels, 0, draw)), body];
}

function drawCase() {
  const rows = shownRows();
  if (rows.length === 0)
    return fill(byId('case'), sectionTitle('Case'), html('p', {class: 'soft'}, 'No case is shown.'));
  const body = html('div');
  const draw = (/** @type {number} */ index) => {
    const row = view.row = rows[index];
    const contestants = inOrder(row).filter(isShown);
    fill(body, html('p', {class: 'soft'}, caseFacts(row)), caseProblems(row, contestants),
      distributions(contestants), caseKernels(row, contestants));
    markChosenCase();
  };
  const chosen = Math.max(rows.findIndex(row => row === view.row), 0);
  const choose = (/** @type {number} */ index) => {
    view.picked = true;
    draw(index);
  };
  fill(
    byId('case'), sectionTitle('Case', menu('case shown', rows.map(row => row.name), chosen, choose)), body);
  draw(chosen);
}
