"use strict";

const form = document.getElementById("filters");

const searchable = (element) => element.textContent.toLowerCase();

// Text is gathered once, so that a keystroke stays quick with hundreds of skills.
const panels = [...document.querySelectorAll(".panel")].map((element) => ({
  element,
  grade: element.dataset.grade,
  about: [...element.querySelectorAll(".name, .description, .capabilities")]
    .map(searchable)
    .join(" "),
  findings: [...element.querySelectorAll(".finding")].map((card) => ({
    card,
    // Suppressed and known findings are not in the severity counts, so they match none.
    severity: card.closest(".unscored") ? null : card.dataset.severity,
    text: searchable(card),
  })),
}));

function readFilter() {
  const data = new FormData(form);
  return {
    words: data.get("text").toLowerCase().split(/\s+/).filter(Boolean),
    severities: data.getAll("severity"),
    grades: data.getAll("grade"),
  };
}

// With nothing ticked in a group, that group allows everything.
function allows(ticked, value) {
  return ticked.length === 0 || ticked.includes(value);
}

function filterPanel(panel, { words, severities, grades }) {
  const missing = words.filter((word) => !panel.about.includes(word));
  let hasMatch = missing.length === 0 && severities.length === 0;
  for (const { card, severity, text } of panel.findings) {
    card.hidden = !(allows(severities, severity) && missing.every((word) => text.includes(word)));
    hasMatch ||= !card.hidden;
  }
  panel.element.hidden = !(hasMatch && allows(grades, panel.grade));
}

function applyFilter() {
  const filter = readFilter();
  for (const panel of panels) filterPanel(panel, filter);
  const skills = panels.filter((panel) => panel.grade);
  const shown = skills.filter((panel) => !panel.element.hidden);
  const noun = skills.length === 1 ? "skill" : "skills";
  form.elements.count.value = `${shown.length} of ${skills.length} ${noun}`;
  form.elements.clear.hidden = Object.values(filter).every((values) => values.length === 0);
  document.getElementById("nothing").hidden = panels.some((panel) => !panel.element.hidden);
}

function setOpen(isOpen) {
  for (const { element } of panels) if (!element.hidden) element.open = isOpen;
}

if (form) {
  form.addEventListener("input", applyFilter);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    form.elements.text.focus(); // the button that had the focus is about to be hidden
    setTimeout(applyFilter); // the fields are cleared only after this event
  });
  form.elements.expand.addEventListener("click", () => setOpen(true));
  form.elements.collapse.addEventListener("click", () => setOpen(false));
  form.hidden = false;
  applyFilter();
}
