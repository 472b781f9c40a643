// One thing at a time, so that no press lands on an answer that the marker has not seen.

import { say } from "./dialogs.js";

const DOUBLE_PRESS_MS = 300;
let busy = false;
let lastDecision = { name: "", time: -Infinity };

export const isBusy = () => busy;

export async function oneAtATime(work) {
  if (busy) return;
  busy = true;
  document.body.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    say(error.message, { isError: true });
  } finally {
    busy = false;
    document.body.removeAttribute("aria-busy");
  }
}

/** A second press of the same key or button, too soon for the next answer to have been read. */
export function isDoublePress(name) {
  const time = performance.now();
  if (name === lastDecision.name && time - lastDecision.time < DOUBLE_PRESS_MS) {
    document.querySelector("#said").append(" · A double press counts once");
    return true;
  }
  lastDecision = { name, time };
  return false;
}

/** After any other choice on the form, the next press is meant. */
export function forgetLastPress() {
  lastDecision = { name: "", time: -Infinity };
}
