// Follow a run. The server draws it, and each event says that there is something new to fetch.

import { post, say, send, whileBusy } from "./api.js";

const ENDINGS = ["complete", "stopped", "error"];

const byId = (id) => document.getElementById(id);

// Parts that have not changed are left alone, so that focus and open panels stay as they are.
function redraw(fresh, hasEnded) {
  for (const part of fresh.querySelectorAll("[data-part]")) {
    const old = document.querySelector(`[data-part="${part.dataset.part}"]`);
    const isHead = part.dataset.part === "head";
    if (isHead ? !hasEnded : old.isEqualNode(part)) continue;
    const hadFocus = old.contains(document.activeElement);
    old.replaceWith(part);
    if (hadFocus) part.querySelector("h2").focus();
  }
  const added = [...fresh.querySelectorAll(".round")].filter((round) => !byId(round.id));
  byId("rounds").append(...added);
  document.querySelector(".live").hidden = fresh.querySelector(".live").hidden;
}

function showProgress({ label, done, total, spent_usd: spent }) {
  const cost = spent ? ` · $${spent.toFixed(spent < 1 ? 4 : 2)} spent` : "";
  const trials = `${label[0].toUpperCase()}${label.slice(1)}: ${done} of ${total} trials`;
  byId("phase").textContent = (done < total ? trials : "Working out the next step") + cost;
  if (done < total) Object.assign(byId("bar"), { max: total, value: done });
  else byId("bar").removeAttribute("value");
}

export function follow(id, onEnd) {
  // After a break, the browser connects again and names the last event that it saw.
  const events = new EventSource(`/api/stream/${id}`);
  let drawn = Promise.resolve();
  let waiting = 0;

  function showProblem(error) {
    byId("phase").className = "alert";
    say(byId("phase"), error.message);
    say(byId("announcer"), error.message);
  }

  async function draw(hasEnded) {
    if (--waiting > 0) return; // a later event is about to draw all of this too
    const html = await (await send(`/workbench/${id}/run`)).text();
    redraw(new DOMParser().parseFromString(html, "text/html"), hasEnded);
    if (hasEnded) onEnd();
  }

  events.addEventListener("message", (event) => {
    const { type, message, data } = JSON.parse(event.data);
    if (type === "progress") return showProgress(data);
    const hasEnded = ENDINGS.includes(type);
    if (hasEnded) events.close();
    say(byId("announcer"), message);
    waiting += 1;
    drawn = drawn.then(() => draw(hasEnded)).catch(showProblem);
  });
  events.addEventListener("open", () => {
    if (byId("phase").className === "alert") byId("phase").textContent = "Connected again";
    byId("phase").className = "muted";
  });
  events.addEventListener("error", () => {
    const isGone = events.readyState === EventSource.CLOSED;
    const advice = isGone ? "Reload the page." : "Trying again…";
    showProblem(new Error(`The connection to the server is lost. ${advice}`));
  });
  byId("stop").addEventListener("click", ({ target }) =>
    whileBusy(target, () => post(`/api/stop/${id}`).catch(showProblem)),
  );
}
