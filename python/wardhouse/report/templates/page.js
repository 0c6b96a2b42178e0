// Shows one section at a time, and sorts, folds and fits its tables.
"use strict";

(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const button = (label, className = "") =>
    Object.assign(document.createElement("button"), { type: "button", textContent: label, className });
  const pages = all(".page"), menu = document.querySelector(".menu");
  const NARROW = 600, MOST_COLUMNS_ON_PAPER = 8;
  let current = pages[0];

  // Sorts by what is written, since the page holds no finer figure. What has no value goes last.
  function sortKey(cell) {
    const written = cell.textContent;
    if (!written || "hidden" in cell.dataset) return null;
    if (cell.classList.contains("text")) return written;
    const found = written.replaceAll(",", "").match(/-?\d+(\.\d+)?(e[-+]?\d+)?/);
    return found && Number(found[0]);
  }

  function sortBy(heading, body) {
    const order = heading.getAttribute("aria-sort") ?? (heading.matches(".text") ? "descending" : "ascending");
    const sign = order === "ascending" ? -1 : 1;
    all("th", heading.parentNode).forEach(other => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.append(...[...body.rows].sort((...rows) => {
      const [a, b] = rows.map(row => sortKey(row.cells[heading.cellIndex]));
      if (a === null || b === null) return (a === null) - (b === null);
      return sign * (typeof a === "number" ? a - b : a.localeCompare(b, "en", { numeric: true }));
    }));
  }

  function fold(box, isFolded) {
    const first = Number(box.dataset.firstRows), rows = all("tbody tr", box);
    rows.forEach((row, place) => row.classList.toggle("later", place >= first));
    box.classList.toggle("folded", isFolded);
    const rest = box.querySelector(".rest");
    rest.textContent = isFolded ? `${rows.length - first} more rows` : "Fewer rows";
    rest.setAttribute("aria-expanded", !isFolded);
  }

  function prepare(box) {
    const headings = all("th", box), body = box.querySelector("tbody");
    all("td", box).forEach(cell => { cell.dataset.heading = headings[cell.cellIndex].textContent; });
    box.classList.toggle("wide", headings.length > MOST_COLUMNS_ON_PAPER);
    if (box.dataset.firstRows) {
      const rest = button("", "rest");
      rest.addEventListener("click", () => { fold(box, !box.matches(".folded")); fit(box); });
      box.querySelector(".frame").after(rest);
      fold(box, true);
    }
    if (box.matches(".ledger") || body.rows.length < 2) return;
    for (const heading of headings) {
      heading.replaceChildren(button(heading.textContent));
      heading.addEventListener("click", () => {
        sortBy(heading, body);
        if (box.dataset.firstRows) fold(box, box.matches(".folded"));
        fit(box);
      });
    }
  }

  function fit(box) {
    const frame = box.querySelector(".frame");
    box.classList.remove("cards", "scrolls");
    if (frame.scrollWidth > frame.clientWidth + 1) {
      box.classList.add(frame.clientWidth < NARROW && box.matches(".table") ? "cards" : "scrolls");
    }
    if (box.matches(".scrolls")) frame.tabIndex = 0; else frame.removeAttribute("tabindex");
  }

  function layOut() {
    all(".table, .lines", current).forEach(fit);
    if (typeof charts !== "undefined") charts.drawIn(current);
  }

  function show(page) {
    current = page;
    // The browser's own search still finds what is hidden in this way.
    for (const other of pages) other.hidden = other === page ? false : "until-found";
    for (const link of all("nav a")) link.ariaCurrent = link.hash === `#${page.id}` ? "page" : null;
    menu?.setAttribute("aria-expanded", false);
    layOut();
  }

  const addressed = () => pages.find(page => `#${page.id}` === (location.hash || `#${pages[0].id}`));

  document.documentElement.classList.add("live");
  all(".table").forEach(prepare);
  show(addressed() ?? current);

  addEventListener("hashchange", () => {
    show(addressed() ?? current);
    current.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  addEventListener("load", () => scrollTo(0, 0));
  for (const page of pages) page.addEventListener("beforematch", () => {
    history.replaceState(null, "", `#${page.id}`);
    show(page);
  });
  document.querySelector(".skip").addEventListener("click", event => {
    event.preventDefault();
    current.focus();
  });
  menu?.addEventListener("click", () => { menu.ariaExpanded = menu.ariaExpanded === "false"; });
  for (const link of all("nav a")) link.addEventListener("click", () => { menu.ariaExpanded = false; });
  document.getElementById("unfold")?.addEventListener("change", ({ target }) => {
    all(".detail").forEach(detail => { detail.open = target.checked; });
    all("[data-first-rows]").forEach(box => fold(box, !target.checked));
    layOut();
  });

  let isPrinting = false;
  const refresh = () => isPrinting || layOut();
  addEventListener("toggle", refresh, true);
  addEventListener("resize", refresh);
  addEventListener("beforeprint", () => {
    isPrinting = true;
    if (typeof charts !== "undefined") charts.drawForPrint();
  });
  addEventListener("afterprint", () => { isPrinting = false; layOut(); });
})();
