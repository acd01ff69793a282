import { post, say, statusOf, whileBusy } from "./api.js";

const byId = (id) => document.getElementById(id);
const [drop, status, problem] = ["drop", "status", "problem"].map(byId);
const [notSent, suffixes] = [drop.dataset.notSent.split(" "), byId("archive").accept.split(",")];
const [mostFiles, mostBytes] = [drop.dataset.mostFiles, drop.dataset.mostBytes].map(Number);

async function open(request) {
  say(problem, "");
  say(status, "Auditing…");
  try {
    location.assign(`/workbench/${(await request()).session_id}`);
  } catch (error) {
    say(problem, error.message);
  } finally {
    say(status, "");
  }
}

// `files` holds pairs of a path and a File.
function upload(files) {
  const kept = files.filter(([path]) => !path.split("/").some((name) => notSent.includes(name)));
  if (kept.length === 0) throw new Error("There are no files in that. Choose a skill's folder.");
  // A browser that is refused while it sends often shows no reason.
  const bytes = kept.reduce((sum, [, file]) => sum + file.size, 0);
  if (kept.length > mostFiles || bytes > mostBytes) throw new Error(drop.dataset.tooLarge);
  const name = kept[0][0].toLowerCase();
  const isArchive =
    kept.length === 1 && !name.includes("/") && suffixes.some((each) => name.endsWith(each));
  const form = new FormData();
  for (const [path, file] of kept) form.append(isArchive ? "file" : "files", file, path);
  return post(isArchive ? "/api/upload" : "/api/upload-files", form);
}

async function collect(entry, files) {
  if (notSent.includes(entry.name) || files.length > mostFiles) return;
  if (entry.isFile) {
    files.push([entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))]);
    return;
  }
  const reader = entry.createReader();
  const nextBatch = () => new Promise(reader.readEntries.bind(reader));
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
    for (const child of batch) await collect(child, files);
  }
}

async function uploadDropped(transfer) {
  // Both are taken at once, as the browser withdraws them when the event ends.
  const dropped = [...transfer.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const files = [];
  for (const [entry, file] of dropped) {
    if (entry) await collect(entry, files);
    else if (file) files.push([file.name, file]);
  }
  return upload(files);
}

for (const button of document.querySelectorAll("[data-opens]")) {
  const input = byId(button.dataset.opens);
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const files = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
    input.value = ""; // so that the same choice, once mended, is a change again
    open(() => upload(files));
  });
}

for (const button of document.querySelectorAll("[data-example]")) {
  const load = () => post(`/api/examples/${button.dataset.example}/load`);
  button.addEventListener("click", () => whileBusy(button, () => open(load)));
}

// On the whole page, since a drop that misses the box would make the browser open the file.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  drop.classList.add("over");
});
document.addEventListener("dragleave", () => drop.classList.remove("over"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  drop.classList.remove("over");
  open(() => uploadDropped(event.dataTransfer));
});

// The way back to this tab's upload, after a visit to another page.
const last = sessionStorage.getItem("upload");
if (last && !document.querySelector(`a[href="/workbench/${last}"]`)) {
  statusOf(last).then(
    (upload) => {
      const link = document.querySelector("#back a");
      link.href = `/workbench/${last}`;
      link.textContent = `Go back to ${upload.skill_name}`;
      link.parentElement.hidden = false;
    },
    () => sessionStorage.removeItem("upload"),
  );
}
