// Shows one screen at a time, and keeps the browser's history and the progress bars in step.

import { say } from "./dialogs.js";
import { restoreDraft, showUnsaved } from "./drafts.js";
import { Refused, fetchScreen, fileAddress } from "./server.js";

const main = document.querySelector("#screen");
let latest = 0; // of several requests for a screen, only the last counts
let lastFailed = false;
let furthest = 0; // the depth up to which the browser can go forward

export const screen = () => main.firstElementChild;
const depth = () => history.state?.depth ?? 0;

export async function show(place, { replace = false } = {}) {
  const request = ++latest;
  try {
    const content = await fetchScreen(place);
    if (request !== latest) return;
    main.replaceChildren(content);
    if (lastFailed) say("");
    lastFailed = false;
  } catch (error) {
    lastFailed = !(error instanceof Refused);
    say(error.message, { isError: true });
    if (lastFailed) return;
    return screen() || place === "#start" ? undefined : show("#start", { replace });
  }
  const shown = screen().dataset.place;
  if (replace || shown === location.hash) history.replaceState({ depth: depth() }, "", shown);
  else history.pushState({ depth: (furthest = depth() + 1) }, "", shown);
  if (screen().dataset.save && restoreDraft(screen())) say("What you had entered is back, and not saved yet. Esc discards it.");
  showUnsaved(screen());
  main.dispatchEvent(new Event("shown"));
  main.querySelector("[autofocus]")?.focus();
  main.querySelectorAll("time").forEach(inLocalTime);
  main.querySelectorAll("[data-file]").forEach(loadFile);
  showProgress();
}

export const showAgain = () => show(screen()?.dataset.place ?? (location.hash || "#start"), { replace: true });

export function back() {
  if (depth() > 0) history.back();
  else say("This is where you began. The list (L) has every answer.");
}

export function skip() {
  if (depth() < furthest) return history.forward();
  return show(screen().dataset.onward);
}

function inLocalTime(time) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

async function loadFile(element) {
  const address = await fileAddress(screen().dataset.student, element.dataset.file);
  element.src = element.matches("iframe") ? `${address}#navpanes=0&view=FitH` : address;
}

function showTrouble(text) {
  const trouble = document.querySelector("#trouble");
  trouble.textContent = text;
  trouble.hidden = !text;
}

export async function showProgress() {
  if (!screen()) return showAgain();
  const { question, student } = screen().dataset;
  const request = latest;
  try {
    const parts = await fetchScreen(`#progress?${new URLSearchParams({ question, student })}`);
    if (request !== latest) return;
    if (screen().matches(".deciding")) parts.querySelector(".decisions").setAttribute("aria-current", "page");
    for (const id of ["queues", "means"]) {
      const [old, now] = [document.getElementById(id), parts.getElementById(id)];
      if (old.innerHTML !== now.innerHTML) old.innerHTML = now.innerHTML;
    }
    showTrouble(parts.getElementById("problem").textContent);
  } catch (error) {
    showTrouble(`${error.message} Nothing can be saved until it is back.`);
  }
}
