// How the numbers were made, and what is needed to make them again.

function timingMethod() {
  const methods = report.rows.flatMap(row => row.method ?? []);
  if (methods.length === 0) return null;
  const [fewest, most] = extent(methods.map(method => method.rounds));
  const cut = methods.filter(method => method.stopped === 'max_seconds').length;
  return [
    html('p', {}, 'In each round every contestant runs once, in random order, on the same restored inputs. ',
      `A case had ${fewest === most ? '' : `${fewest} to `}${counted(most, 'round')}, `,
      `with a ${distinct(methods.map(method => method.l2)).join(' or ')} L2 cache. `,
      cut > 0 && `The time limit ended ${counted(cut, 'case')}.`),
    html('p', {},
      'A ratio is the 20% trimmed mean of the rounds’ own ratios, taken in logarithms, so it need not equal the ratio of the medians. ',
      'Its interval covers the noise within this run, and not what another GPU or driver would change. ',
      'Intervals are not adjusted for the number of comparisons.'),
  ];
}

function downloadReport() {
  const url = URL.createObjectURL(new Blob([byId('report').textContent ?? ''], {type: 'application/json'}));
  html('a', {href: url, download: 'report.json'}).click();
  URL.revokeObjectURL(url);
}

function drawMethod() {
  const tools = toolsUsed().map(({name, path, version, sha256}) => [html('span', {title: path}, name),
                                  version || ABSENT, span('mono hash', sha256 || ABSENT)]);
  fill(byId('method'),
    sectionTitle('Method',
      html('div', {class: 'controls'},
        html('button', {id: 'download', class: 'faster', click: downloadReport}, 'Save report.json'))),
    html('div', {class: 'prose'},
      html('p', {}, 'Results are checked first, and only those that pass on a GPU are timed.'),
      timingMethod()),
    tools.length > 0 &&
      [html('h3', {}, 'Tools'), scrolling('', table({id: 'tools'}, ['tool', 'version', 'SHA-256'], tools))],
    report.config !== null && [
      html('h3', {}, 'Resolved config'),
      html('pre', {id: 'config', class: 'listing', tabindex: 0}, jsonText(report.config)),
    ]);
}
