// What has been entered but not saved. It is kept in the browser, so that a reload loses nothing.

import { visitor } from "./server.js";

const storageKey = () => `drafts/${document.body.dataset.assignment}/${visitor.marker}`;
const stored = () => JSON.parse(localStorage.getItem(storageKey()) ?? "{}");
const subject = (form) => `${form.dataset.question}/${form.dataset.student}`;
const fields = (form) => [...form.elements].filter((field) => field.name);

/** Checkboxes give lists, and a name such as "score:rmse" goes into a table called "score". */
export function readForm(form) {
  const values = {};
  for (const field of fields(form)) {
    const [name, key] = field.name.split(/:(.*)/s);
    if (field.type === "checkbox") (values[name] ??= []).push(...(field.checked ? [field.value] : []));
    else if (key) (values[name] ??= {})[key] = field.value;
    else values[name] = field.value;
  }
  return values;
}

/** The hidden fields say what the marker saw. If they are filled too, a change since is a clash. */
export function fillForm(form, values, { hiddenToo }) {
  for (const field of fields(form)) {
    const [name, key] = field.name.split(/:(.*)/s);
    const value = key ? values[name]?.[key] : values[name];
    if (value === undefined || (field.type === "hidden" && !hiddenToo)) continue;
    if (field.type === "checkbox") field.checked = value.includes(field.value);
    else field.value = value;
  }
}

function isChanged(field) {
  return field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

export const isEdited = (form) => fields(form).some(isChanged);

export function keepDraft(form) {
  if (!isEdited(form)) return dropDraft(form);
  store({ ...stored(), [subject(form)]: { place: form.dataset.place, values: readForm(form) } });
}

export function dropDraft(form) {
  const drafts = stored();
  delete drafts[subject(form)];
  store(drafts);
}

export function restoreDraft(form) {
  const draft = stored()[subject(form)];
  if (!draft) return false;
  fillForm(form, draft.values, { hiddenToo: true });
  keepDraft(form);
  return subject(form) in stored();
}

function store(drafts) {
  localStorage.setItem(storageKey(), JSON.stringify(drafts));
}

/** Those that were left behind on other screens. */
export function showUnsaved(screen) {
  const left = Object.entries(stored()).filter(([key]) => key !== subject(screen));
  const link = document.querySelector("#unsaved");
  link.hidden = !left.length;
  link.textContent = `${left.length} not saved yet`;
  link.href = left.length ? left[0][1].place : "";
}
