import { post, say, whileBusy } from "./api.js";
import { configure } from "./configure.js";
import { follow } from "./follow.js";

const { id, status } = document.getElementById("upload").dataset;
const [form, picking] = ["configure", "picking"].map((name) => document.getElementById(name));

sessionStorage.setItem("upload", id);
const save = form && configure(form, id, status);
if (status === "running") {
  follow(id, () => {
    form.hidden = false;
    save(); // which also brings the scenarios that the run has drafted
  });
}

picking?.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(event.submitter, () =>
    post(`/api/pick/${id}`, { skill: picking.elements.skill.value }).then(
      (picked) => location.assign(`/workbench/${picked.session_id}`),
      (error) => say(picking.querySelector("[role=alert]"), error.message),
    ),
  );
});
