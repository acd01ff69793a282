// The form: the model, the scenarios and criteria, and the limits of a run.

import { Unreachable, post, say, send, statusOf, whileBusy } from "./api.js";
import { editLimits, readLimits, showSource } from "./limits.js";
import { editRows } from "./rows.js";

const byId = (id) => document.getElementById(id);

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

// For a drafting whose reply this page will not get, after a reload or a break in the network.
async function draftInProgress(id) {
  for (;;) {
    try {
      const upload = await statusOf(id);
      say(byId("draft-problem"), "");
      if (upload.drafting_error) throw new Error(upload.drafting_error);
      if (upload.status !== "drafting") return upload;
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      say(byId("draft-problem"), "The connection to the server is lost. Trying again…");
    }
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}

// Returns the function that saves the form, and shows what a run would cost.
export function configure(form, id, status) {
  const [draftButton, stopButton] = [byId("draft"), byId("stop-drafting")];
  let saved = Promise.resolve(); // requests go in turn, so that an old edit never wins

  async function update(changes) {
    const sent = rows.edited();
    const fresh = await post("/api/update-config", { session_id: id, ...sent, ...changes });
    rows.saved(sent, fresh);
    limits.saved(changes, fresh);
    return fresh;
  }

  async function saveNow() {
    if (form.hidden || !stopButton.hidden) return;
    const changes = form.checkValidity() ? limits.changed() : {};
    try {
      const { estimate } = await update(changes);
      say(byId("estimate"), form.checkValidity() ? estimateText(estimate) : "");
      say(byId("problem"), "");
    } catch (error) {
      say(byId("estimate"), "");
      say(byId("problem"), error.message);
      // A slip in one field must not keep the scenarios from being saved.
      if (Object.keys(changes).length) await update({}).catch(() => {});
    }
  }
  const save = () => (saved = saved.then(saveNow));
  const [rows, limits] = [editRows(id, save), editLimits()];

  // `work` returns what to say when it is done.
  async function withRows(button, work) {
    await whileBusy(button, async () => {
      say(byId("draft-problem"), "");
      try {
        await saved;
        say(byId("draft-status"), await work());
      } catch (error) {
        say(byId("draft-status"), "");
        say(byId("draft-problem"), error.message);
      }
    });
    save();
  }

  async function draft(request) {
    say(byId("draft-status"), "Drafting…");
    byId("draft-status").classList.add("working");
    stopButton.hidden = false;
    try {
      if (!(await request())) throw new Error("The drafting brought nothing new. Try it again.");
    } finally {
      byId("draft-status").classList.remove("working");
      if (document.activeElement === stopButton) draftButton.focus();
      stopButton.hidden = true;
    }
    draftButton.textContent = "Regenerate";
    return "Drafted. Read them: what you write or edit is kept.";
  }
  const awaitDraft = async () => rows.arrived(await draftInProgress(id));

  async function requestDraft() {
    const route = draftButton.textContent === "Regenerate" ? "regenerate" : "analyze";
    const { model, max_cost, timeout, max_tokens } = readLimits();
    const sent = rows.edited();
    const body = { session_id: id, model, max_cost, timeout, max_tokens, ...sent };
    try {
      rows.saved(sent, await post(`/api/${route}`, { ...body, api_key: byId("api_key").value }));
      return true;
    } catch (error) {
      if (error instanceof Unreachable) return awaitDraft();
      throw error;
    }
  }

  async function importRows(file) {
    const body = new FormData();
    body.append("file", file);
    const fresh = await post(`/api/scenarios/${id}`, body);
    const outcome = rows.arrived(fresh) ? "Imported." : "The form has these already.";
    return `${outcome} ${fresh.note}`;
  }

  async function exportRows() {
    await update({});
    const { url } = await send(`/api/scenarios/${id}`); // so that a refusal is shown here
    Object.assign(document.createElement("a"), { href: url, download: "" }).click();
    return "Exported.";
  }

  // `route` is start or resume.
  async function run(route, problem) {
    say(problem, "");
    try {
      await saved;
      const tests = route === "start" ? rows.edited() : {};
      await post(`/api/${route}/${id}`, { ...readLimits(), ...tests, api_key: byId("api_key").value });
    } catch (error) {
      say(problem, error.message);
      // Another tab may have started it, or only the reply was lost.
      if ((await statusOf(id).catch(() => ({}))).status !== "running") return;
    }
    byId("api_key").value = "";
    history.scrollRestoration = "manual"; // the run is shown at the top
    scrollTo(0, 0);
    location.reload();
  }

  hintAtKey();
  byId("model").addEventListener("input", hintAtKey);
  form.addEventListener("change", ({ target }) => {
    showSource();
    if (target.id !== "api_key") save();
  });
  // Enter in a field would submit the form, and so spend money by a slip.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(byId("start"), () => run("start", byId("problem")));
  });
  byId("run")?.addEventListener("click", ({ target }) => {
    if (target.id !== "resume" || !form.reportValidity()) return;
    whileBusy(target, () => run("resume", byId("resume-problem")));
  });
  draftButton.addEventListener("click", () => withRows(draftButton, () => draft(requestDraft)));
  stopButton.addEventListener("click", () =>
    post(`/api/stop/${id}`).catch((error) => say(byId("draft-problem"), error.message)),
  );
  byId("export").addEventListener("click", ({ target }) => withRows(target, exportRows));
  byId("import").addEventListener("click", () => byId("import-file").click());
  byId("import-file").addEventListener("change", ({ target }) => {
    const [file] = target.files;
    target.value = ""; // so that the same file, once mended, is a change again
    withRows(byId("import"), () => importRows(file));
  });
  addEventListener("online", save);
  if (status === "drafting") withRows(draftButton, () => draft(awaitDraft));
  else save();
  return save;
}
