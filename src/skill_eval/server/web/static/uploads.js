// The buttons in a list of uploads. Each posts to its address, and the page is then drawn anew.

import { post, say, whileBusy } from "./api.js";

for (const button of document.querySelectorAll("[data-post]")) {
  const { post: path, confirm: question } = button.dataset;
  const problem = button.parentElement.querySelector("[role=alert]");
  async function send() {
    if (question && !confirm(question)) return;
    await post(path).then(
      () => location.reload(),
      (error) => say(problem, error.message),
    );
  }
  button.addEventListener("click", () => whileBusy(button, send));
}
