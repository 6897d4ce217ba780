// One kernel's resources, compile times and instruction mix, with a column for each contestant.

/** @typedef {{contestant: Contestant, code: Code|undefined}} Entry */

/**
 * A line of a table, or none if nothing is known. A number that differs from the baseline's says by how much.
 * @param {Content} name
 * @param {Entry[]} entries
 * @param {(entry: Entry) => number|null|undefined} measure
 * @returns {Content[][]}
 */
function comparedLine(name, entries, measure) {
  const values = entries.map(entry => measure(entry) ?? null);
  const base = values[entries.findIndex(entry => entry.contestant.name === report.baseline)] ?? null;
  const cells = values.map(value => {
    if (value === null || base === null || value === base) return String(value ?? ABSENT);
    return span('changed', html('small', {}, `${value > base ? '+' : '−'}${Math.abs(value - base)}`), ' ',
      String(value));
  });
  return values.some(value => value !== null) ? [[name, ...cells]] : [];
}

/** @param {string} id @param {string} subject @param {Entry[]} entries @param {Content[][]} lines */
function comparedTable(id, subject, entries, lines) {
  const headings = [subject, ...entries.map(entry => entry.contestant.name)];
  return lines.length > 0 && scrolling('', table({id, class: 'numbers'}, headings, lines));
}

/** @param {Entry[]} entries @param {string} kernel */
function resourceLines(entries, kernel) {
  const launch = (/** @type {Entry} */ entry) => entry.contestant.kernels.find(it => it.name === kernel);
  const product = (/** @type {number[]|undefined} */ sizes) => sizes?.reduce((a, b) => a * b, 1);
  /** @type {[string, (entry: Entry) => number|null|undefined][]} */
  const measures = [
    ['registers', ({code}) => code?.registers],
    ['spill stores, bytes', ({code}) => code?.spill_store_bytes],
    ['spill loads, bytes', ({code}) => code?.spill_load_bytes],
    ['stack, bytes', ({code}) => code?.stack_bytes],
    ['static shared, bytes', ({code}) => code?.shared_bytes],
    ['dynamic shared, bytes', entry => launch(entry)?.dynamic_shared_bytes],
    ['occupancy, %', ({code}) => code?.occupancy && Math.round(100 * code.occupancy)],
    ['threads in a block', entry => product(launch(entry)?.block)],
    ['blocks', entry => product(launch(entry)?.grid)],
  ];
  return measures.flatMap(([name, measure]) => comparedLine(name, entries, measure));
}

/** @param {Entry[]} entries */
function compileLines(entries) {
  const steps = entries.map(entry => entry.contestant.compile);
  const useOf = (/** @type {{stage: string}} */ step) => stagesById.get(step.stage)?.use ?? step.stage;
  const cell = (/** @type {Contestant['compile']} */ some) => some.length === 0 ?
    ABSENT :
    [some.some(step => step.reused) && span('soft', '* '), secondsText(sum(some.map(step => step.seconds)))];
  const order = report.stages.map(stage => stage.id);
  const lastOf = (/** @type {string} */ use) =>
    extent(steps.flat().filter(step => useOf(step) === use).map(step => order.indexOf(step.stage)))[1];
  const uses = distinct(steps.flat().map(useOf)).sort((a, b) => lastOf(a) - lastOf(b));
  if (uses.length === 0) return [];
  return [
    ...uses.map(use => [use, ...steps.map(some => cell(some.filter(step => useOf(step) === use)))]),
    [html('b', {}, 'total'), ...steps.map(some => html('b', {}, cell(some)))],
  ];
}

/**
 * Those that differ most come first.
 * @param {Entry[]} entries
 * @param {`${'ptx'|'sass'}_${'mix'|'classes'}`} field
 */
function mixLines(entries, field) {
  const mixOf = (/** @type {Entry} */ {code}) =>
    code && Object.keys(code[field]).length > 0 ? code[field] : null;
  const mixes = entries.map(mixOf).flatMap(mix => mix ? [mix] : []);
  const ranked = distinct(mixes.flatMap(mix => Object.keys(mix)))
                   .map(name => {
                     const [least, most] = extent(mixes.map(mix => own(mix, name) ?? 0));
                     return {name, spread: most - least, most};
                   })
                   .sort((a, b) => b.spread - a.spread || b.most - a.most);
  const line = (/** @type {Content} */ name, /** @type {(mix: Counts) => number} */ count) =>
    comparedLine(name, entries, entry => {
      const mix = mixOf(entry);
      return mix && count(mix);
    });
  return [
    ...ranked.flatMap(({name}) => line(name, mix => own(mix, name) ?? 0)),
    ...line(html('b', {}, 'total'), mix => sum(Object.values(mix))),
  ];
}

/** @param {Entry[]} entries @param {'ptx'|'sass'} language */
function mixTables(entries, language) {
  const name = language.toUpperCase();
  const opcodes =
    comparedTable(`${language}-opcodes`, 'opcode', entries, mixLines(entries, `${language}_mix`));
  return opcodes &&
    html('div', {}, html('h3', {}, `${name} instructions`),
      comparedTable(`${language}-classes`, 'class', entries, mixLines(entries, `${language}_classes`)),
      html('details', {}, html('summary', {}, `${name} by opcode`), opcodes));
}

/** @param {Entry[]} entries @param {string} kernel */
function why(entries, kernel) {
  const resources = comparedTable('resources', 'resource', entries, resourceLines(entries, kernel));
  const compile = comparedTable('compile', 'stage', entries, compileLines(entries));
  const reused = entries.some(entry => entry.contestant.compile.some(step => step.reused));
  const mixes = [mixTables(entries, 'ptx'), mixTables(entries, 'sass')].filter(Boolean);
  const layout = {class: entries.length <= 4 ? 'columns' : ''};
  return [
    html('div', layout, resources && html('div', {}, html('h3', {}, 'Resources'), resources),
      compile &&
        html('div', {}, html('h3', {}, 'Compile time'), compile,
          reused && caption('* Reused: the time is that of the run that made it.'))),
    html('div', layout, mixes),
    mixes.length > 0 &&
      caption(
        'An instruction counts once, however often it runs. Small figures are differences from the baseline.'),
  ];
}
