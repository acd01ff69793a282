import { post, say, statusOf, whileBusy } from "./api.js";

const drop = document.getElementById("drop");
const status = document.getElementById("status");
const problem = document.getElementById("problem");
const litter = drop.dataset.litter.split(" ");
const isLitter = (name) =>
  litter.some((each) => (each.endsWith("*") ? name.startsWith(each.slice(0, -1)) : name === each));
// One past the server's limit is enough for it to name the cause.
const MOST_FILES = 51;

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
  const kept = files.filter(([path]) => !path.split("/").some(isLitter));
  if (kept.length === 0) throw new Error("There are no files in that. Choose a skill's folder.");
  const isZip = kept.length === 1 && /^[^/]*\.(zip|skill)$/i.test(kept[0][0]);
  const form = new FormData();
  for (const [path, file] of kept.slice(0, MOST_FILES)) {
    form.append(isZip ? "file" : "files", file, path);
  }
  return post(isZip ? "/api/upload" : "/api/upload-files", form);
}

async function collect(entry, files) {
  if (isLitter(entry.name) || files.length >= MOST_FILES) return;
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
  const input = document.getElementById(button.dataset.opens);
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
if (last) {
  statusOf(last).then(
    (upload) => {
      const link = document.querySelector("#resume a");
      link.href = `/workbench/${last}`;
      link.textContent = `Go back to ${upload.skill_name}`;
      link.after(upload.status === "running" ? ", which is being optimised." : ".");
      link.parentElement.hidden = false;
    },
    () => sessionStorage.removeItem("upload"),
  );
}
