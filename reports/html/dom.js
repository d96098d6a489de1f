// Builds the page from nodes and text alone. No string is ever parsed as HTML, so no name can become markup.
"use strict";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function el(tag, classes, ...children) {
  const node = document.createElement(tag);
  if (classes) node.className = classes;
  for (const child of children.flat()) {
    if (child) node.append(typeof child === "string" ? printable(child) : child);
  }
  return node;
}

/**
 * Shows the characters that would be invisible or would reorder the text around them.
 * @param {string} text
 */
function printable(text) {
  return text.replace(
    /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu,
    (c) => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"),
  );
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`The page has no #${id}`);
  return node;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {string} [classes]
 */
function button(label, action, classes = "") {
  const node = el("button", classes, label);
  node.type = "button";
  node.addEventListener("click", action);
  return node;
}

/** @param {number} value */
function number(value) {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * @param {number} count
 * @param {string} singular
 * @param {string} [plural]
 */
function counted(count, singular, plural = singular + "s") {
  return `${number(count)} ${count === 1 ? singular : plural}`;
}

/**
 * A disclosure whose content is built when it is first opened.
 * @param {string} classes
 * @param {Child[]} summary
 * @param {() => Child[]} build
 * @param {boolean} [open]
 */
function folded(classes, summary, build, open = false) {
  const node = el("details", classes, el("summary", "", summary));
  const fill = () => {
    if (node.open && node.childElementCount === 1) node.append(el("div", "body", build()));
  };
  node.open = open;
  fill();
  node.addEventListener("toggle", fill);
  return node;
}

/**
 * Fills `list` a page at a time, and returns the button that shows more.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T, index: number) => Node} build
 * @param {number} pageSize
 */
function paged(list, items, build, pageSize) {
  let shown = 0;
  const showPage = () => {
    list.append(...items.slice(shown, shown + pageSize).map((item, index) => build(item, shown + index)));
    shown += pageSize;
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${number(items.length - shown)} left)`;
  };
  const more = button("", showPage, "more");
  showPage();
  return more;
}

/**
 * @template T
 * @param {string[]} headings
 * @param {T[]} items
 * @param {(item: T) => (Child | Child[])[]} cells
 */
function pagedTable(headings, items, cells) {
  const body = el("tbody", "");
  const more = paged(
    body,
    items,
    (item) =>
      el(
        "tr",
        "",
        cells(item).map((cell) => el("td", "", cell)),
      ),
    100,
  );
  const head = el(
    "thead",
    "",
    el(
      "tr",
      "",
      headings.map((heading) => el("th", "", heading)),
    ),
  );
  return [el("div", "panel", el("table", "", head, body)), more];
}

/**
 * The little Markdown that the rules' manuals use: paragraphs, headings, code and emphasis.
 * @param {string} text
 */
function markdown(text) {
  /** @param {string} line */
  const inline = (line) =>
    line.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part, index) => {
      if (index % 2 === 0) return part;
      return part.startsWith("`") ? el("code", "", part.slice(1, -1)) : el("strong", "", part.slice(2, -2));
    });
  return text.split(/^```.*\n?/m).flatMap((section, index) => {
    if (index % 2 === 1) return [el("pre", "", section.trimEnd())];
    return section
      .split(/\n{2,}/)
      .filter((block) => block.trim())
      .map((block) => {
        if (block.startsWith("    ")) return el("pre", "", block.replace(/^ {4}/gm, ""));
        return block.startsWith("#") ? el("h4", "", block.replace(/^#+ /, "")) : el("p", "", inline(block));
      });
  });
}
