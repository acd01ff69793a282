import { configure } from "./configure.js";
import { follow } from "./follow.js";

const { id, status } = document.getElementById("upload").dataset;
const form = document.getElementById("configure");

sessionStorage.setItem("upload", id);
const showEstimate = form && configure(form, id, status);
if (status === "running") {
  follow(id, () => {
    form.hidden = false;
    showEstimate();
  });
}
