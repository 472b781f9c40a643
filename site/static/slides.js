const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// A slide with no heading of its own repeats the last one, so that the room keeps its place.
function repeatHeadings() {
  let topic = "";
  for (const slide of document.querySelectorAll(".slides > section")) {
    const heading = [...slide.querySelectorAll("h1, h2, h3")].pop();
    if (heading) topic = heading.firstChild.textContent;
    else slide.prepend(make("header", { textContent: topic }));
  }
}

// The speaker view passes fragments on to the projector, but not a click on a folded answer.
function turnAnswersIntoFragments() {
  for (const details of document.querySelectorAll(".prose details")) {
    const answer = make("div", { className: details.closest(".notes") ? "" : "answer fragment" });
    details.querySelector("summary").remove();
    answer.append(...details.childNodes);
    details.replaceWith(answer);
  }
}

// MathJax adds a copy of each formula for screen readers, and hides it with a style sheet that the
// speaker view does not get.
function hideSpokenFormulasInNotes() {
  for (const copy of document.querySelectorAll(".notes mjx-assistive-mml")) {
    copy.style.cssText = "position: absolute; width: 1px; overflow: hidden; clip-path: inset(50%)";
  }
}

repeatHeadings();
turnAnswersIntoFragments();
addEventListener("DOMContentLoaded", async () => {
  await MathJax.startup.promise; // Or the speaker view might be sent notes still in TeX.
  hideSpokenFormulasInNotes();
  Reveal.initialize({
    width: 1280, height: 720, margin: 0.02, center: false, display: "flex", hash: true,
    slideNumber: "c/t", transition: "none", plugins: [RevealNotes],
    pdfSeparateFragments: false, pdfMaxPagesPerSlide: 1,
    scrollActivationWidth: null, // A phone gets the same slides, and links to one still work.
  });
});
