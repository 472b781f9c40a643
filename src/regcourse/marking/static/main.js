// Connects the page's buttons, links and keys to what they do.

import { ask, say, showSheet } from "./dialogs.js";
import { dropDraft, keepDraft } from "./drafts.js";
import { onKey } from "./keys.js";
import { editComment, editItem, update } from "./marking.js";
import { save, undo } from "./saving.js";
import { back, screen, show, showAgain, showProgress, skip } from "./screen.js";
import { fetchScreen, fileAddress, leave, visitor } from "./server.js";
import { forgetLastPress, isDoublePress, oneAtATime } from "./turns.js";

const PROGRESS_EVERY_MS = 3000;
const main = document.querySelector("#screen");

const actions = {
  back,
  skip,
  editComment,
  editItem,
  rename,
  save: ({ dataset }) => isDoublePress(dataset.press) || save({ press: dataset.press }),
  undo: () => isDoublePress("undo") || undo(),
  discard() {
    if (!screen().dataset.save) return;
    dropDraft(screen());
    say("");
    return showAgain();
  },
  help: () => showSheet(document.querySelector("#keys").content.cloneNode(true)),
  async flag() {
    const explanation = "It goes to the queue of decisions. The student never sees this note.";
    const note = await ask({ title: "Flag for a second opinion", explanation });
    if (note !== null) await save({ press: "flag", note });
  },
  async notebook() {
    const { question, student } = screen().dataset;
    showSheet(await fetchScreen(`#notebook?${new URLSearchParams({ question, student })}`));
  },
  names(button) {
    visitor.names = visitor.names ? "" : "1";
    button.setAttribute("aria-pressed", Boolean(visitor.names));
    return showAgain();
  },
  addComment(button) {
    const field = button.closest(".scores").querySelector("textarea:not([hidden])");
    field.classList.remove("spare");
    field.focus();
  },
  async download({ dataset }) {
    const href = await fileAddress(screen().dataset.student, dataset.number);
    Object.assign(document.createElement("a"), { href, download: dataset.name }).click();
  },
};

async function rename() {
  const explanation = "Each decision records who made it.";
  let name;
  do name = await ask({ title: "What is your name?", explanation, value: visitor.marker });
  while (!name?.trim() && !visitor.marker);
  setMarker(name?.trim() || visitor.marker);
}

function setMarker(name) {
  visitor.marker = name;
  for (const storage of [sessionStorage, localStorage]) storage.setItem("marker", name);
  document.querySelector("#marker").textContent = `Marking as ${name}`;
}

function onClick(event) {
  const control = event.target.closest("[data-do], a[href], #screen img");
  if (!control || event.ctrlKey || event.metaKey) return;
  if (control.matches("img")) return showSheet(control.cloneNode());
  const href = control.getAttribute("href");
  if (href && !href.startsWith("#")) return control.setAttribute("target", "_blank");
  event.preventDefault();
  control.blur();
  if (event.detail > 1 && control.dataset.press) return; // a double click
  oneAtATime(() => (href ? show(href) : actions[control.dataset.do](control)));
}

function onInput({ target }) {
  if (target.id === "find") return findStudents(target.value);
  if (screen().matches(".marking")) update(target);
  screen().querySelector(".commit .error").textContent = "";
  forgetLastPress();
  keepDraft(screen());
}

function findStudents(text) {
  const folded = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = folded(text).split(/[\s,]+/);
  for (const row of main.querySelectorAll(".row")) {
    const who = folded(row.querySelector(".who").textContent);
    row.hidden = !words.every((word) => who.includes(word));
  }
  main.querySelector("#nobody").hidden = Boolean(main.querySelector(".row:not([hidden])"));
}

function showWorkBeside({ target }) {
  const question = target.closest("[data-for]")?.dataset.for;
  if (question) main.querySelector(`[data-about="${CSS.escape(question)}"]`)?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
main.addEventListener("input", onInput);
main.addEventListener("focusin", showWorkBeside);
main.addEventListener("submit", (event) => event.preventDefault());
main.addEventListener("shown", () => screen().matches(".marking") && update());
addEventListener("popstate", () => show(location.hash || "#start", { replace: true }));
addEventListener("pagehide", leave);

const known = sessionStorage.getItem("marker") ?? localStorage.getItem("marker");
if (known) setMarker(known);
else await rename();
await showAgain();
setInterval(showProgress, PROGRESS_EVERY_MS);
