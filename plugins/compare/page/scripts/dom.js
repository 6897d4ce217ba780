// Builds elements. Nothing on this page parses markup, so a name from a user's file is only ever text.
'use strict';

/** @param {Element} parent @param {Content} content */
function append(parent, content) {
  if (Array.isArray(content)) {
    for (const part of content) append(parent, part);
  } else if (content) {
    parent.append(content);
  }
}

/** @param {Element} parent @param {...Content} content */
function fill(parent, ...content) {
  parent.replaceChildren();
  append(parent, content);
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Content} content */
function configured(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name, value);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  append(element, content);
  return element;
}

/**
 * A function among the attributes listens for the event of that name.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Content} content
 */
function html(tag, attributes = {}, ...content) {
  return configured(document.createElement(tag), attributes, content);
}

/** @param {string} tag @param {Attributes} attributes @param {...Content} content */
function svg(tag, attributes = {}, ...content) {
  return configured(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, content);
}

/** @param {string} id */
function byId(id) { return /** @type {HTMLElement} */ (document.getElementById(id)); }

/** @param {string} kind @param {...Content} content */
function span(kind, ...content) { return html('span', {class: kind}, content); }

/** @param {...Content} content */
function caption(...content) { return html('p', {class: 'caption'}, content); }

/** @param {string} text @param {...Content} beside */
function sectionTitle(text, ...beside) { return html('div', {class: 'title'}, html('h2', {}, text), beside); }

/** @param {string} kind @param {Content} content */
function scrolling(kind, content) { return html('div', {class: `scroll ${kind}`}, content); }

/**
 * @param {Attributes} attributes
 * @param {string[]} headings
 * @param {Content[][]} rows Each starts with its name.
 */
function table(attributes, headings, rows) {
  const body = rows.map(([name, ...cells]) => html('tr', {}, html('th', {scope: 'row'}, name),
                          cells.map(cell => html('td', {}, cell))));
  const head = html('tr', {}, headings.map(heading => html('th', {scope: 'col'}, heading)));
  return html('table', attributes, html('thead', {}, head), html('tbody', {}, body));
}

/**
 * @param {string} label
 * @param {string[]} choices
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
function menu(label, choices, chosen, choose) {
  const select = document.createElement('select');
  configured(select, {'aria-label': label, change: () => choose(select.selectedIndex)},
    choices.map(choice => html('option', {}, choice)));
  select.selectedIndex = chosen;
  return select;
}

/** @param {Parameters<typeof menu>} parts */
function labelledMenu(...parts) { return html('label', {}, parts[0], ' ', menu(...parts)); }

/**
 * `draw` is called for a tab each time that it is chosen.
 * @param {string[]} names
 * @param {number} first
 * @param {(index: number) => Content} draw
 */
function tabs(names, first, draw) {
  const panel = html('div', {role: 'tabpanel'});
  const choose = (/** @type {number} */ chosen) => {
    buttons.forEach((button, index) => configured(button,
                      {'aria-selected': index === chosen, tabindex: index === chosen ? 0 : -1}, null));
    panel.setAttribute('aria-label', names[chosen]);
    fill(panel, draw(chosen));
  };
  const buttons = names.map((name, index) => {
    const keydown = (/** @type {KeyboardEvent} */ event) => {
      const to = own({ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1}, event.key);
      if (to === undefined) return;
      event.preventDefault();
      const next = (to + names.length) % names.length;
      choose(next);
      buttons[next].focus();
    };
    return html('button', {role: 'tab', click: () => choose(index), keydown}, name);
  });
  choose(first);
  return [html('div', {role: 'tablist'}, buttons), panel];
}

/**
 * A position across a drawing, which so follows its column's width.
 * @param {number} fraction
 */
function across(fraction) { return `${(100 * fraction).toFixed(3)}%`; }

/** @param {string} kind @param {number} fraction @param {number} y1 @param {number} y2 */
function upright(kind, fraction, y1, y2) {
  return svg('line', {class: kind, x1: across(fraction), x2: across(fraction), y1, y2});
}

/** @param {number[]} ticks @param {(value: number) => number} at @param {string} unit */
function tickLabels(ticks, at, unit) {
  const labels = ticks.map(tick => svg('text', {x: across(at(tick)), y: 12}, tick + unit));
  return svg('svg', {width: '100%', height: 16, 'aria-hidden': true}, labels);
}
