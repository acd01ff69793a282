// The form: the model, the scenarios and criteria, and the limits of a run.

import { post, say, statusOf, whileBusy } from "./api.js";

const byId = (id) => document.getElementById(id);
const editors = () => [...document.querySelectorAll(".editor")];

function label(editor) {
  editor.querySelectorAll("li").forEach((item, index) => {
    const name = `${editor.dataset.noun} ${index + 1}`;
    item.querySelector("textarea").ariaLabel = name;
    item.querySelector("button").ariaLabel = `Remove ${name.toLowerCase()}`;
  });
}

function addItem(editor, text) {
  const item = byId("item").content.firstElementChild.cloneNode(true);
  item.querySelector("textarea").value = text;
  editor.querySelector("ol").append(item);
  label(editor);
  return item;
}

function showDraft(draft) {
  for (const editor of editors()) {
    editor.querySelector("ol").replaceChildren();
    for (const text of draft[editor.id]) addItem(editor, text);
  }
}

function makeEditable(editor, onRemove) {
  const add = editor.querySelector("[data-add]");
  add.addEventListener("click", () => addItem(editor, "").querySelector("textarea").focus());
  editor.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-remove]")) return;
    const item = target.closest("li");
    (item.nextElementSibling?.querySelector("textarea") ?? add).focus();
    item.remove();
    label(editor);
    onRemove();
  });
  label(editor);
}

function readLimits() {
  return {
    model: byId("model").value,
    max_rounds: byId("max_rounds").valueAsNumber,
    cases: byId("cases").valueAsNumber,
    target: byId("target").valueAsNumber / 100,
    max_cost: byId("max_cost").valueAsNumber || null,
  };
}

function readTests() {
  if (byId("own_tests")?.checked) return { own_tests: true };
  const [scenarios, criteria] = editors().map((editor) =>
    [...editor.querySelectorAll("textarea")].map((box) => box.value.trim()).filter(Boolean),
  );
  return { scenarios, criteria };
}

function hintAtKey() {
  const known = [...byId("models").options].find(({ value }) => value === byId("model").value);
  const [own, needed] = ["Optional: the server has its own", "Needed for this model"];
  const hint = known && ("hasKey" in known.dataset ? own : needed);
  byId("api_key").placeholder = hint ?? "Optional if the server has one";
}

function estimateText({ calls, cost }) {
  const price = cost === null ? "at an unknown price" : `and $${cost.toFixed(cost < 0.1 ? 4 : 2)}`;
  return `About ${calls.toLocaleString("en")} calls ${price}, if every round is played.`;
}

async function draftInProgress(id) {
  for (;;) {
    const upload = await statusOf(id);
    if (upload.status !== "drafting") {
      if (upload.scenarios.length) return upload;
      throw new Error("The drafting did not finish. Try it again.");
    }
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}

// Returns the function that saves the form, and shows what a run would cost.
export function configure(form, id, status) {
  const [draftButton, startButton] = [byId("draft"), byId("start")];
  const isBusy = () => form.hidden || form.querySelector("[aria-disabled]");
  let saved = Promise.resolve(); // requests go in turn, so that an old edit never wins

  async function saveNow() {
    if (isBusy() || !form.checkValidity()) return;
    const tests = readTests();
    const isWhole = tests.own_tests || (tests.scenarios.length && tests.criteria.length);
    try {
      const choices = { session_id: id, ...readLimits(), ...(isWhole ? tests : {}) };
      say(byId("estimate"), estimateText((await post("/api/update-config", choices)).estimate));
      say(byId("problem"), "");
    } catch (error) {
      say(byId("estimate"), "");
      say(byId("problem"), error.message);
    }
  }
  const save = () => (saved = saved.then(saveNow));

  async function draft(request) {
    await whileBusy(draftButton, async () => {
      say(byId("draft-problem"), "");
      say(byId("draft-status"), "Drafting…");
      byId("draft-status").classList.add("working");
      try {
        await saved;
        const drafted = await request();
        showDraft(drafted);
        draftButton.textContent = "Regenerate";
        say(byId("draft-status"), "Drafted. Read them, and edit as you like.");
      } catch (error) {
        say(byId("draft-status"), "");
        say(byId("draft-problem"), error.message);
      }
      byId("draft-status").classList.remove("working");
    });
    save();
  }

  async function start() {
    say(byId("problem"), "");
    try {
      await saved;
      const choices = { ...readLimits(), ...readTests(), api_key: byId("api_key").value };
      await post(`/api/start/${id}`, choices);
      byId("api_key").value = "";
      history.scrollRestoration = "manual"; // the run is shown at the top
      scrollTo(0, 0);
      location.reload();
    } catch (error) {
      say(byId("problem"), error.message);
    }
  }

  for (const editor of editors()) makeEditable(editor, save);
  hintAtKey();
  byId("model").addEventListener("input", hintAtKey);
  form.addEventListener("change", ({ target }) => {
    if (target.name === "source") {
      byId("drafting").hidden = byId("own_tests").checked;
      byId("own-cases").hidden = !byId("own_tests").checked;
    }
    if (target.id !== "api_key") save();
  });
  // Enter in a field would submit the form, and so spend money by a slip.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(startButton, start);
  });
  draftButton.addEventListener("click", () => {
    const route = draftButton.textContent === "Regenerate" ? "regenerate" : "analyze";
    const { model, max_cost } = readLimits();
    const body = { session_id: id, model, max_cost, api_key: byId("api_key").value };
    draft(() => post(`/api/${route}`, body));
  });
  if (status === "drafting") draft(() => draftInProgress(id));
  else save();
  return save;
}
