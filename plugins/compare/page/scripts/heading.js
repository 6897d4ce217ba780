// What was compared, on what, and the result in one number each.

function reportTitle() {
  const others = contestantNames.filter(name => name !== report.baseline);
  if (others.length === 0) return contestantNames[0] ?? 'No results';
  const listed = new Intl.ListFormat('en-GB').format(others);
  const subject = listed.length <= 48 ? listed : counted(others.length, 'contestant');
  return report.baseline ? `${subject} against ${report.baseline}` : subject;
}

/** The versions that fit on a line or two. The method has them all, in full. */
function toolsLine() {
  const named = toolsUsed().flatMap(({name, version}) => {
    const number = version.match(/\d+\.\d+\.\d+/) ?? version.match(/\d+\.\d+/);
    return number ? [`${name.replace(/\.so\b.*/, '')} ${number[0]}`] : [];
  });
  return distinct(named).join(' · ');
}

/** @param {Summary} summary */
function summaryCard(summary) {
  const mean = summary.geometric_mean;
  const failing = report.rows.flatMap(row => contestantOf(row, summary.contestant) ?? []).filter(isFailing);
  const counts = /** @type {const} */ (['faster', 'same', 'unclear', 'slower'])
                   .filter(speed => summary[speed] > 0)
                   .map(speed => span(speed, `${summary[speed]} ${speed}`));
  if (failing.length > 0) counts.push(span('bad', `${failing.length} wrong or failed`));
  return html('div', {}, html('div', {}, html('b', {}, summary.contestant)),
    html('p', {}, span('mean', mean === null ? ABSENT : `${ratioText(mean)}×`),
      span(
        'soft', mean === null ? 'no ratio' : `as long, geometric mean of ${counted(summary.rows, 'case')}`)),
    html('p', {}, counts.map((count, index) => [index > 0 && ' · ', count])));
}

function notices() {
  const emulated = report.rows.filter(row => row.device.kind === 'cpu').length;
  const failing = report.rows.flatMap(row => row.contestants).filter(isFailing).length;
  const unmeasured = report.rows.filter(row => row.failure).length;
  const planned = report.sweep?.rows?.length ?? 0;
  const notice = (/** @type {string} */ kind, /** @type {string} */ text) =>
    html('p', {class: `notice ${kind}`}, text);
  const faults = [
    failing > 0 && `${counted(failing, 'result')} wrong or failed`,
    unmeasured > 0 && `${counted(unmeasured, 'case')} not measured`,
  ].filter(Boolean);
  return [
    !anyTimed &&
      notice('',
        emulated > 0 ?
          'Nothing was timed: the kernels ran on the CPU emulator, which checks their results only.' :
          'Nothing was timed.'),
    anyTimed && emulated > 0 &&
      notice('', `Not timed: ${counted(emulated, 'case')} that ran on the CPU emulator.`),
    planned > report.rows.length &&
      notice('', `This is part of a sweep: ${report.rows.length} of its ${planned} cases.`),
    faults.length > 0 && notice('bad', `✕ ${faults.join(', and ')}. No ratio or mean includes them.`),
  ];
}

function drawHeading() {
  const devices = report.rows.filter(row => row.device.kind !== 'none').map(row => deviceText(row.device));
  const cards = report.summary.filter(summary => anyTimed && summary.contestant !== report.baseline);
  const mostCards = 12;
  if (cards.length > mostCards)
    cards.sort((a, b) => (a.geometric_mean ?? Infinity) - (b.geometric_mean ?? Infinity));
  const created = report.created.replace('T', ' ').replace(/:\d\dZ$/, ' UTC');
  document.title = `${reportTitle()} · oxide-pipeline`;
  fill(byId('heading'),
    html('p', {class: 'soft'}, [`oxide-pipeline ${report.engine}`, created].filter(Boolean).join(' · ')),
    html('h1', {}, reportTitle()),
    html('p', {}, [counted(report.rows.length, 'case'), ...distinct(devices)].join(' · ')),
    html('p', {class: 'soft'}, toolsLine()),
    html('div', {id: 'summary'}, cards.slice(0, mostCards).map(summaryCard)),
    cards.length > mostCards && caption(`The ${mostCards} lowest means of ${cards.length}.`), notices());
}
