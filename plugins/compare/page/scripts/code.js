// The Rust source beside each contestant's PTX, SASS and diffs.

const MOST_PANES = 3;

/** Each group of a pattern is named after the style that it gets. */
const SYNTAX = {
  rust:
    /(?<comment>\/\/.*)|"(?:[^"\\\n]|\\.)*"|(?<keyword>\b(?:as|const|else|fn|for|if|in|let|loop|match|mut|pub|return|unsafe|while)\b)/g,
  ptx: /(?<comment>\/\/.*|^[ \t]*\.loc\b.*)|(?<keyword>(?<=^[ \t]+(?:@\S+[ \t]+)?)[a-z][\w.:]*(?=[\s;]))/gm,
  sass: /(?<comment>\/\*\w+\*\/)|(?<keyword>(?<=\*\/ +(?:@\S+ +)?)[A-Z][\w.]*)/g,
  diff: /(?<hunk>^(?:@@|---|\+\+\+) .*)|(?<added>^\+.*)|(?<removed>^-.*)/gm,
};

/** @param {string} text @param {RegExp} syntax */
function listing(text, syntax) {
  const longestColoured = 300000;
  /** @type {Content[]} */
  const parts = [];
  let done = 0;
  for (const match of text.length <= longestColoured ? text.matchAll(syntax) : []) {
    const style = Object.entries(match.groups ?? {}).find(([, group]) => group)?.[0] ?? '';
    const start = match.index ?? 0;
    parts.push(text.slice(done, start), span(style, match[0]));
    done = start + match[0].length;
  }
  return html('pre', {class: 'listing', tabindex: 0}, parts, text.slice(done));
}

/** @param {string|null|undefined} key */
function textOf(key) { return key ? own(report.texts, key) : undefined; }

/**
 * @param {Entry} entry
 * @param {Entry|undefined} baseline
 * @param {'ptx'|'sass'} language
 * @param {boolean} isDiff
 */
function codeBody({code}, baseline, language, isDiff) {
  const note = (/** @type {string} */ text) => html('p', {class: 'soft'}, text);
  const text = textOf(code?.[language]);
  if (!text) return note(`The report has no ${language.toUpperCase()} of this contestant.`);
  if (!isDiff) return listing(text, SYNTAX[language]);
  if (!baseline?.code?.[language])
    return note(`The report has no ${language.toUpperCase()} of the baseline.`);
  const diff = textOf(code?.[`${language}_diff`]);
  return diff ? listing(diff, SYNTAX.diff) : note('The same instructions as the baseline.');
}

/** @param {Entry[]} entries */
function sourcePanes(entries) {
  const sources = groupBy(entries.filter(entry => textOf(entry.code?.source)), entry => entry.code?.source);
  return [...sources].slice(0, MOST_PANES).map(([key, users]) => {
    const {source_file: file, source_line: line} = /** @type {Code} */ (users[0].code);
    const whose = sources.size > 1 && ` of ${users.map(entry => entry.contestant.name).join(', ')}`;
    return html('div', {class: 'pane rust'},
      html('header', {}, html('b', {}, 'Rust', whose), ' ',
        span('soft', [file, line].filter(Boolean).join(':'))),
      listing(textOf(key) ?? '', SYNTAX.rust));
  });
}

/**
 * With more contestants than panes, each pane has a menu.
 * @param {Entry[]} entries
 * @param {(entry: Entry) => Content} body
 */
function contestantPanes(entries, body) {
  const names = entries.map(entry => entry.contestant.name);
  return entries.slice(0, MOST_PANES).map((entry, index) => {
    const header = html('header', {},
      names.length <= MOST_PANES ? html('b', {}, names[index]) :
                                   menu('contestant of this pane', names, index, chosen => {
                                     header.nextSibling?.remove();
                                     append(pane, body(entries[chosen]));
                                   }));
    const pane = html('div', {class: 'pane'}, header, body(entry));
    return pane;
  });
}

/** @param {Entry[]} entries @param {Entry|undefined} baseline */
function codeTabs(entries, baseline) {
  if (!entries.some(({code}) => code?.source || code?.ptx || code?.sass)) return null;
  const others = entries.filter(entry => entry.contestant !== baseline?.contestant);
  const names = ['PTX', 'SASS', ...(others.length > 0 ? ['PTX diff', 'SASS diff'] : [])];
  const draw = (/** @type {number} */ tab) => {
    view.tab = tab;
    const language = names[tab].startsWith('PTX') ? 'ptx' : 'sass';
    const isDiff = names[tab].endsWith('diff');
    return [
      html('div', {class: 'panes'}, sourcePanes(entries),
        contestantPanes(isDiff ? others : entries, entry => codeBody(entry, baseline, language, isDiff))),
      isDiff &&
        caption(`Lines with − are only in ${
          report.baseline}. Comments, addresses and the numbers of registers and labels are left out.`),
    ];
  };
  return [html('h3', {}, 'Code'), tabs(names, view.tab < names.length ? view.tab : 0, draw)];
}
