// The form: the model, the scenarios and criteria, and the limits of a run.

import { post, say, statusOf, whileBusy } from "./api.js";
import { editRows, readRows } from "./rows.js";

const byId = (id) => document.getElementById(id);

function readLimits() {
  return {
    model: byId("model").value,
    max_rounds: byId("max_rounds").valueAsNumber,
    cases: byId("cases").valueAsNumber,
    target: byId("target").valueAsNumber / 100,
    max_cost: byId("max_cost").valueAsNumber || null,
  };
}

const readTests = () => ({ own_tests: Boolean(byId("own_tests")?.checked), ...readRows() });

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

async function draftInProgress(id, before) {
  for (;;) {
    const upload = await statusOf(id);
    if (upload.status !== "drafting") {
      const { scenarios, criteria } = upload;
      if (JSON.stringify({ scenarios, criteria }) !== before) return upload;
      throw new Error("The drafting brought nothing new. Try it again.");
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
    try {
      const choices = { session_id: id, ...readLimits(), ...tests };
      const { estimate } = await post("/api/update-config", choices);
      rows.accepted(tests);
      say(byId("estimate"), estimateText(estimate));
      say(byId("problem"), "");
    } catch (error) {
      say(byId("estimate"), "");
      say(byId("problem"), error.message);
    }
  }
  const save = () => (saved = saved.then(saveNow));
  const served = JSON.stringify(readRows());
  const rows = editRows(id, save);

  async function draft(request) {
    await whileBusy(draftButton, async () => {
      say(byId("draft-problem"), "");
      say(byId("draft-status"), "Drafting…");
      byId("draft-status").classList.add("working");
      try {
        await saved;
        rows.drafted(await request());
        draftButton.textContent = "Regenerate";
        say(byId("draft-status"), "Drafted. Read them: what you write or edit is kept.");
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
    draft(async () => {
      const tests = readTests();
      const fresh = await post(`/api/${route}`, { ...body, ...tests });
      rows.accepted(tests);
      return fresh;
    });
  });
  if (status === "drafting") draft(() => draftInProgress(id, served));
  else save();
  return save;
}
