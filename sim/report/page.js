"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// A chooser shows the one panel beside it that has the chosen value.
for (const select of all(".chooser select")) {
  const show = () => {
    for (const panel of all("[data-choice]", select.closest(".scenario"))) {
      panel.hidden = panel.dataset.choice !== select.value;
    }
  };
  select.addEventListener("change", show);
  show();
}

// A heatmap reads out the cell under the pointer or in focus, and is one tab stop with arrow keys inside.
for (const table of all("table.heat")) {
  const readout = table.parentElement.querySelector(".readout");
  for (const type of ["mouseover", "focusin"]) {
    table.addEventListener(type, ({ target }) => {
      readout.textContent = target.closest("td")?.title || readout.textContent;
    });
  }
  table.addEventListener("keydown", (event) => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!step) return;
    event.preventDefault();
    table.rows[event.target.parentElement.rowIndex + step[0]]?.cells[event.target.cellIndex + step[1]]?.focus();
  });
}

// A sortable table sorts by the number that each cell starts with, or by name in its first column.
for (const header of all(".sortable thead th")) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  header.append(button);
  button.addEventListener("click", () => {
    const body = header.closest("table").tBodies[0];
    const down = header.getAttribute("aria-sort") !== "descending";
    const text = (row) => row.cells[header.cellIndex].textContent;
    const value = (row) => parseFloat(text(row).replace("−", "-").replaceAll(",", "")) || 0;
    const order = header.cellIndex ? (a, b) => value(a) - value(b) : (a, b) => text(a).localeCompare(text(b));
    body.append(...[...body.rows].sort((a, b) => (down ? order(b, a) : order(a, b))));
    for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", down ? "descending" : "ascending");
  });
}

// On paper nothing can be unfolded.
let folded = [];
addEventListener("beforeprint", () => {
  folded = all("details.scenario:not([open])");
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
