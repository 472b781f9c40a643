// A key does what a click does on the element whose data-key it is.

import { addComment, completeComment } from "./marking.js";
import { screen } from "./screen.js";
import { isBusy, oneAtATime } from "./turns.js";

let lastDigit = null; // so that "1.5" is a score, although 1 is also an item's key

export function onKey(event) {
  if (event.isComposing || !screen()) return;
  if (document.querySelector("dialog[open]")) return inDialog(event);
  if (event.target.matches("textarea, input:not([type=checkbox])")) return inField(event, event.target);
  if (event.key === "Enter" && event.target.matches(":is(a, button, summary):focus-visible")) return;
  if (chooseAllBut(event)) return event.preventDefault();
  const key = keyOf(event);
  const target = key && targetOf(key);
  if (!target) return;
  event.preventDefault();
  if (event.repeat || isBusy()) return;
  if (target.matches("input, textarea")) typeIn(target, key);
  else target.click();
  lastDigit = /^\d$/.test(key) ? { key, target } : null;
}

/** Shift and an item's number. Where digits themselves need Shift, it is just that digit. */
function chooseAllBut(event) {
  const items = [...screen().querySelectorAll("[name=items]")];
  const missed = items[event.code.match(/^Digit([1-9])$/)?.[1] - 1];
  if (!missed || !event.shiftKey || /^\d$/.test(event.key) || isBusy()) return false;
  for (const item of items) item.checked = item !== missed && item.dataset.points >= 0;
  missed.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

function keyOf(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // Some keyboards need AltGr or Option for the brackets.
  if ("[]".includes(key) && !event.metaKey) return key;
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? "u" : "";
  return event.altKey ? "" : key;
}

function targetOf(key) {
  if (key === "[" || key === "]") {
    const tabs = [...document.querySelectorAll(".tab")];
    const current = tabs.findIndex((tab) => tab.hasAttribute("aria-current"));
    return tabs.at((current + (key === "]" ? 1 : -1)) % tabs.length);
  }
  const startsScore = ".,".includes(key) || (/^\d$/.test(key) && !screen().querySelector("[name=items]"));
  if (startsScore) return screen().querySelector("[name=score]");
  return document.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

function typeIn(field, key) {
  if (key !== field.dataset.key) {
    const whole = ".,".includes(key) && lastDigit?.target.isConnected ? lastDigit : null;
    whole?.target.click();
    field.value = (whole?.key ?? "") + key;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  field.focus();
  if (key === field.dataset.key && field.matches("input")) field.select();
}

function inField(event, field) {
  const isComment = field.name === "new_comment";
  if (event.key === "Escape") field.blur();
  if (event.key === "Tab" && isComment && !event.shiftKey && completeComment(field)) event.preventDefault();
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  if (event.repeat) return;
  if (isComment) oneAtATime(() => addComment(field));
  else screen().querySelector(field.id === "find" ? ".row:not([hidden])" : "[data-key=Enter]")?.click();
}

function inDialog(event) {
  const sheet = document.querySelector("#sheet");
  if (sheet.open && !event.repeat && ["n", "?"].includes(keyOf(event))) sheet.close();
}
