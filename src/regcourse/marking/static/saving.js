// Saves a decision, and only then moves on.

import { say, showClash, showFailure } from "./dialogs.js";
import { dropDraft, fillForm, isEdited, keepDraft, readForm } from "./drafts.js";
import { screen, show, showAgain } from "./screen.js";
import { Refused, send } from "./server.js";

const undoKey = `undo/${document.body.dataset.assignment}`;
const undoable = () => JSON.parse(sessionStorage.getItem(undoKey) ?? "[]");
const setUndoable = (steps) => sessionStorage.setItem(undoKey, JSON.stringify(steps));

/** The server's reply, or null if the marker gave up after a failure. A refusal is thrown. */
export async function insist(kind, values) {
  for (;;) {
    try {
      return await send(kind, values);
    } catch (error) {
      if (error instanceof Refused) throw error;
      say("Not saved", { isError: true });
      if (!(await showFailure(error))) return null;
    }
  }
}

export async function save(choice) {
  const form = screen();
  const values = { ...readForm(form), ...choice, edited: isEdited(form) };
  let saved;
  try {
    saved = await insist(form.dataset.save, values);
  } catch (refusal) {
    say("Not saved", { isError: true });
    if (refusal.isClash) return settle(refusal, form, choice);
    form.querySelector(".commit .error").textContent = refusal.message;
    return;
  }
  if (!saved) return;
  dropDraft(form);
  const { action, students } = saved;
  if (action) setUndoable([...undoable(), { action, students, place: form.dataset.place }]);
  say(`✓ ${saved.said}`);
  if (saved.finished && form.dataset.onward) await show(form.dataset.onward);
  else await showAgain();
}

async function settle(clash, form, choice) {
  const mine = readForm(form);
  const replace = await showClash(clash);
  dropDraft(form);
  await showAgain();
  if (screen() === form) return keepDraft(form); // the server went away
  const now = screen();
  if (replace && readForm(now).answer === mine.answer) {
    fillForm(now, mine, { hiddenToo: false });
    return save(choice);
  }
  // The other decision stands, but words that were typed are not thrown away.
  const typed = [...form.querySelectorAll("textarea:not([hidden])")].filter((f) => f.value !== f.defaultValue);
  for (const field of typed) if (now.elements[field.name]) now.elements[field.name].value = field.value;
  keepDraft(now);
}

export async function undo() {
  const step = undoable().at(-1);
  if (!step) return say("There is nothing to undo.");
  try {
    if (!(await insist("undo", step))) return;
    say("↶ Undone");
  } catch (refusal) {
    await showClash(refusal);
  }
  setUndoable(undoable().slice(0, -1));
  await show(step.place);
}
