// Turns each tabset, written as titled sections, into tabs.

import { all, create, one } from "../shared/dom.js";

/** @type {Record<string, (index: number, count: number) => number>} */
const MOVES = {
  ArrowRight: (index, count) => (index + 1) % count,
  ArrowLeft: (index, count) => (index + count - 1) % count,
  Home: () => 0,
  End: (_, count) => count - 1,
};

export function startTabs() {
  all(document, ".tabset").forEach((tabset, number) => {
    const panels = all(tabset, ":scope > .tab");
    const buttons = panels.map((panel, index) => button(panel, `notes-tab${number}-${index}`));
    const bar = create("div", { class: "tab-bar", role: "tablist" }, ...buttons);
    bar.addEventListener("keydown", (event) => {
      const index = MOVES[event.key]?.(
        buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)),
        buttons.length,
      );
      if (index === undefined) return;
      event.preventDefault();
      selectTab(panels[index]);
      buttons[index].focus();
    });
    tabset.prepend(bar);
    if (panels.length > 0) selectTab(panels[0]);
  });
}

/** @param {Element} chosen a panel */
export function selectTab(chosen) {
  const tabset = /** @type {HTMLElement} */ (chosen.parentElement);
  const buttons = all(tabset, ":scope > .tab-bar > button");
  all(tabset, ":scope > .tab").forEach((panel, index) => {
    panel.hidden = panel !== chosen;
    buttons[index].ariaSelected = String(!panel.hidden);
    buttons[index].tabIndex = panel.hidden ? -1 : 0;
  });
  // Like a folded box when it opens, so that its content is fitted.
  chosen.dispatchEvent(new Event("toggle"));
}

/**
 * @param {HTMLElement} panel
 * @param {string} id
 */
function button(panel, id) {
  Object.assign(panel, { id: `${id}-panel`, role: "tabpanel", tabIndex: 0 });
  panel.setAttribute("aria-labelledby", id);
  const tab = create("button", { type: "button", role: "tab", id, "aria-controls": panel.id });
  tab.innerHTML = one(panel, ".tab-title").innerHTML;
  tab.addEventListener("click", () => selectTab(panel));
  return tab;
}
