// Mends what stock Material leaves out for keyboards and screen readers.
(() => {
  document.querySelector(".md-search")?.setAttribute("aria-label", "Search");

  // The menu and search icons are labels of hidden checkboxes, which no key can reach.
  for (const [toggle, name] of [
    ["__drawer", "Menu"],
    ["__search", "Search"],
  ]) {
    const label = document.querySelector(`.md-header__button[for=${toggle}]`);
    if (!(label instanceof HTMLElement)) continue;
    const text = Object.assign(document.createElement("span"), { className: "ck-unseen" });
    text.textContent = name;
    label.append(text);
    label.tabIndex = 0;
  }

  window.document$.subscribe(() => {
    for (const box of document.querySelectorAll(".md-typeset__scrollwrap, pre > code")) {
      box.setAttribute("tabindex", "0");
    }
    document.querySelectorAll(".md-code__nav").forEach((nav) => nav.setAttribute("role", "none"));
    const tabs = document.querySelector(".md-tabs__list");
    const current = tabs?.querySelector(".md-tabs__item--active");
    if (tabs && current instanceof HTMLElement) {
      tabs.scrollLeft = current.offsetLeft - (tabs.clientWidth - current.offsetWidth) / 2;
    }
  });
})();
