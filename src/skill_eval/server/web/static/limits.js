// The fields of the form that hold one value each, by their names in a request.

const byId = (id) => document.getElementById(id);

const NUMBERS = { max_rounds: 1, cases: 1, target: 100, max_cost: 1, timeout: 1, max_tokens: 1 };

export function readLimits() {
  const number = ([name, scale]) => [name, byId(name).valueAsNumber / scale || null];
  return {
    model: byId("model").value,
    own_tests: Boolean(byId("own_tests")?.checked),
    ...Object.fromEntries(Object.entries(NUMBERS).map(number)),
  };
}

export function showSource() {
  if (!byId("own_tests")) return;
  byId("drafting").hidden = byId("own_tests").checked;
  byId("own-cases").hidden = !byId("own_tests").checked;
}

function show(name, value) {
  if (name === "own_tests") byId(value ? name : "drafted").checked = true;
  else if (name === "model") byId(name).value = value ?? byId(name).value;
  else byId(name).value = value ? Number((value * NUMBERS[name]).toPrecision(12)) : "";
  showSource();
}

// A tab sends only what it has changed, so that it undoes nothing that another has saved.
export function editLimits() {
  const base = readLimits();
  const changed = () =>
    Object.fromEntries(Object.entries(readLimits()).filter(([name, now]) => now !== base[name]));
  function saved(sent, fresh) {
    Object.assign(base, sent);
    const pending = changed();
    for (const name in base) {
      if (name in pending || fresh[name] === base[name]) continue;
      show(name, fresh[name]);
      base[name] = readLimits()[name];
    }
  }
  return { changed, saved };
}
