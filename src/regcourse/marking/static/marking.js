// The form for one answer: its running total, its comments and its rubric.

import { ask, say } from "./dialogs.js";
import { dropDraft, fillForm, keepDraft, readForm } from "./drafts.js";
import { insist } from "./saving.js";
import { screen, showAgain } from "./screen.js";

/** Keeps the form consistent after `field` has changed, and shows what would be saved. */
export function update(field) {
  const form = screen();
  const items = [...form.querySelectorAll("[name=items]")];
  const { score, none_met: noneMet, new_comment: typed } = form.elements;
  if (field === noneMet) items.forEach((item) => (item.checked = false));
  if (field?.name === "items") noneMet.checked = false;
  if (field && (field === noneMet || field.name === "items")) score.value = "";

  const met = items.filter((item) => item.checked);
  const sum = met.reduce((total, item) => total + Number(item.dataset.points), 0);
  const total = Math.min(Math.max(sum, 0), Number(form.dataset.most));
  score.placeholder = met.length || noneMet?.checked ? String(Math.round(total * 100) / 100) : "–";

  const words = typed.value.toLowerCase().split(/\s+/);
  for (const comment of form.querySelectorAll(".comment")) {
    const text = comment.querySelector(".as-typed").textContent.toLowerCase();
    comment.hidden = !words.every((word) => text.includes(word)) && !comment.querySelector(":checked");
  }
}

/** Fills in the first earlier comment that has the words typed so far. */
export function completeComment(field) {
  const offered = screen().querySelector(".comment:not([hidden]):not(:has(:checked)) .as-typed");
  if (!offered || !field.value.trim()) return false;
  field.value = offered.textContent;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

export async function addComment(field) {
  field.blur();
  if (!field.value.trim()) return;
  const values = readForm(screen());
  const saved = await insist("comment", { question: values.question, text: field.value });
  if (!saved) return;
  const bank = [...(values.bank ?? []), String(saved.comment)];
  await redraw({ ...values, bank, new_comment: "" }, { hiddenToo: true });
  screen().querySelector(`[name=bank][value="${saved.comment}"]`)?.scrollIntoView({ block: "nearest" });
}

export function editComment(button) {
  const explanation = "It changes on every answer that has it.";
  return edit("comment", "text", button, { title: "Reword the comment", explanation, rows: 4 });
}

export function editItem(button) {
  const explanation = "Every answer that meets it is scored again.";
  return edit("item", "points", button, { title: "This item's points", explanation });
}

async function edit(kind, name, button, wording) {
  let [value, error] = [button.dataset.value, ""];
  const values = readForm(screen());
  while ((value = await ask({ ...wording, value, error })) !== null) {
    try {
      const saved = await insist(kind, { question: values.question, id: button.dataset.id, [name]: value });
      if (!saved) return;
      say(`✓ ${saved.said}`);
      return redraw(values, { hiddenToo: false });
    } catch (refusal) {
      error = refusal.message;
    }
  }
}

/** The screen as the server now has it, with what the marker has entered so far. */
async function redraw(values, options) {
  dropDraft(screen());
  await showAgain();
  fillForm(screen(), values, options);
  keepDraft(screen());
  update();
}
