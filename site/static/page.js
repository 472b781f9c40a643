const all = (selector) => [...document.querySelectorAll(selector)];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function foldContentsOnNarrowScreens() {
  const contents = document.querySelector(".contents details");
  const narrow = matchMedia("screen and (max-width: 62rem)");
  const fold = () => (contents.open = !narrow.matches);
  narrow.addEventListener("change", fold);
  for (const link of all(".contents a")) link.addEventListener("click", fold);
  fold();
}

// A phone shows a table's rows as cards, where each cell needs the name of its column.
function nameTableCells() {
  for (const cell of all(".prose td")) {
    const heading = cell.closest("table").rows[0].cells[cell.cellIndex];
    cell.prepend(make("span", { className: "column-name", innerHTML: heading.innerHTML }));
  }
}

// Phones hide their scroll bars, so a box with more to show says so in words.
function signWhatScrolls() {
  for (const box of all(".scroller, .output-table")) {
    const sign = make("p", { className: "scroll-sign", textContent: "Scroll sideways for more →" });
    box.classList.add("scroller");
    box.before(sign);
    new ResizeObserver(() => (sign.hidden = box.scrollWidth <= box.clientWidth)).observe(box);
  }
}

function enlargeFiguresOnClick() {
  const dialog = document.querySelector("#enlarged");
  for (const button of all(".enlarge")) {
    button.addEventListener("click", () => {
      dialog.querySelector(".scroller").replaceChildren(button.querySelector("img").cloneNode());
      dialog.showModal();
    });
  }
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
}

function offerAllResults() {
  const button = document.querySelector("#all-results");
  let shown = false;
  button.addEventListener("click", () => {
    shown = !shown;
    for (const result of all(".result")) result.open = shown;
    button.textContent = shown ? "Hide all results" : "Show all results";
  });
  // Paper cannot be clicked.
  addEventListener("beforeprint", () => {
    const closed = all(".result:not([open]), .prose details:not([open])");
    const setOpen = (open) => closed.forEach((details) => (details.open = open));
    setOpen(true);
    addEventListener("afterprint", () => setOpen(false), { once: true });
  });
}

foldContentsOnNarrowScreens();
nameTableCells();
signWhatScrolls();
enlargeFiguresOnClick();
offerAllResults();
