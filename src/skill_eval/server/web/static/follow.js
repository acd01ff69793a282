// Follow a run. The server draws it, and each event says that there is something new to fetch.

import { Unreachable, post, say, send, whileBusy } from "./api.js";

const [PAUSE, PATIENCE] = [3000, 15000]; // milliseconds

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

function showProgress({ label, done, total, errors, spent_usd: spent }) {
  const trials = `${label[0].toUpperCase()}${label.slice(1)}: ${done - errors} of ${total} trials`;
  const parts = [
    done < total || errors ? trials : "Working out the next step",
    errors && `${errors} failed`,
    spent && `$${spent.toFixed(spent < 1 ? 4 : 2)} spent`,
  ];
  byId("phase").textContent = parts.filter(Boolean).join(" · ");
  if (done < total) Object.assign(byId("bar"), { max: total, value: done - errors });
  else byId("bar").removeAttribute("value");
}

export function follow(id, onEnd) {
  // After a break, the browser connects again and names the last event that it saw.
  const events = new EventSource(`/api/stream/${id}`);
  const connection = byId("connection");
  let drawn = Promise.resolve();
  let [waiting, hasEnded] = [0, false];

  function showProblem(error) {
    const lost = "The connection to the server is lost. The run may still be going. Trying again…";
    const message = error instanceof Unreachable ? lost : error.message;
    if (connection.textContent !== message) say(connection, message);
  }

  async function draw() {
    if (--waiting > 0 || hasEnded) return; // or a later call is about to draw all of this too
    const reply = await send(`/workbench/${id}/run`, { signal: AbortSignal.timeout(PATIENCE) });
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
    say(connection, "");
    hasEnded = !fresh.querySelector("[data-running]");
    redraw(fresh, hasEnded);
    if (!hasEnded) return;
    events.close();
    clearInterval(polling);
    say(byId("announcer"), document.querySelector(".outcome h2").textContent);
    onEnd();
  }

  function refresh() {
    waiting += 1;
    drawn = drawn.then(draw).catch(showProblem);
  }

  // A stream can also fall silent, and the last event can be lost with it.
  const polling = setInterval(refresh, PAUSE);
  events.addEventListener("error", refresh);
  events.addEventListener("message", (event) => {
    const { type, message, data } = JSON.parse(event.data);
    if (type === "progress") return showProgress(data);
    say(byId("announcer"), message);
    refresh();
  });
  byId("stop").addEventListener("click", ({ target }) =>
    whileBusy(target, () => post(`/api/stop/${id}`).then(refresh, showProblem)),
  );
}
