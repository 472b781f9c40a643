// Questions and alarms that stop the marker until they are answered.

function answered(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** The text that was typed, or null if the marker cancelled. */
export async function ask({ title, explanation, value = "", error = "", rows = 1 }) {
  const dialog = document.querySelector("#ask");
  const field = dialog.querySelector("textarea");
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector(".quiet").textContent = explanation;
  dialog.querySelector(".error").textContent = error;
  Object.assign(field, { value, rows });
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    dialog.close("yes");
  };
  const answer = answered(dialog);
  if (rows === 1) field.select();
  return (await answer) ? field.value : null;
}

/** Whether to try again. */
export function showFailure(error) {
  const dialog = document.querySelector("#failed");
  dialog.querySelector(".cause").textContent = error.message;
  return answered(dialog);
}

/** Whether to replace the other decision. */
export function showClash(clash) {
  const dialog = document.querySelector("#clash");
  dialog.querySelector(".cause").textContent = clash.message;
  dialog.querySelector("[value=yes]").hidden = !clash.canReplace;
  return answered(dialog);
}

export function showSheet(content) {
  const dialog = document.querySelector("#sheet");
  const body = dialog.querySelector(".body");
  body.replaceChildren(content);
  dialog.showModal();
  body.scrollTop = 0;
  body.querySelector(".wanted")?.scrollIntoView({ block: "center" });
}

export function say(text, { isError = false } = {}) {
  const said = document.querySelector("#said");
  said.textContent = text;
  said.classList.toggle("error", isError);
}
