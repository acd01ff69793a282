// The scenarios and criteria: editing them, and losing nothing that was typed.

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

function readRows() {
  const texts = (editor) =>
    [...editor.querySelectorAll("textarea")].map((box) => box.value.trim()).filter(Boolean);
  return Object.fromEntries(editors().map((editor) => [editor.id, texts(editor)]));
}

const isSame = (one, other) =>
  editors().every(({ id }) => JSON.stringify([...new Set(one[id])]) === JSON.stringify(other[id]));

// Shows the server's `fresh` rows, with the changes that the user made from `base` to `typed`.
function showMerged(fresh, base, typed) {
  for (const editor of editors()) {
    const [theirs, old, mine] = [fresh, base, typed].map((rows) => rows[editor.id]);
    const kept = mine.filter((text) => !old.includes(text) || theirs.includes(text));
    const added = theirs.filter((text) => !old.includes(text));
    editor.querySelector("ol").replaceChildren();
    for (const text of new Set([...kept, ...added])) addItem(editor, text);
  }
}

// The tab holds what the server has yet to accept, so that a reload finds that too.
export function editRows(id, save) {
  const name = `rows:${id}`;
  let base = readRows();
  let pause;
  const hold = () => sessionStorage.setItem(name, JSON.stringify([base, readRows()]));
  const held = JSON.parse(sessionStorage.getItem(name));
  if (held) showMerged(base, ...held);
  for (const editor of editors()) {
    editor.addEventListener("input", () => {
      hold();
      clearTimeout(pause);
      pause = setTimeout(save, 2000); // as a tab can be closed without leaving the field
    });
    makeEditable(editor, () => {
      hold();
      save();
    });
  }
  // The server now has `fresh`, where it had `old`. Returns whether they differ.
  function rebase(old, fresh) {
    const isNew = !isSame(old, fresh);
    if (isNew) showMerged(fresh, old, readRows());
    base = { scenarios: fresh.scenarios, criteria: fresh.criteria };
    hold();
    return isNew;
  }
  return {
    edited: () => ({ ...readRows(), seen: base }),
    saved: rebase,
    arrived: (fresh) => rebase(base, fresh),
  };
}
