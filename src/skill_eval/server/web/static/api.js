// Calls to the server. Whatever goes wrong is an Error whose message can be shown.

export class Unreachable extends Error {}

export async function send(path, options = {}) {
  let response;
  try {
    response = await fetch(path, options);
  } catch {
    throw new Unreachable("The server cannot be reached. Check that it is still running.");
  }
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The server answered with status ${response.status}.`);
}

export async function post(path, body) {
  const isJson = body && !(body instanceof FormData);
  const headers = isJson ? { "Content-Type": "application/json" } : {};
  const options = { method: "POST", headers, body: isJson ? JSON.stringify(body) : body };
  return (await send(path, options)).json();
}

export const statusOf = async (id) => (await send(`/api/status/${id}`)).json();

// What a message quotes between backticks is shown as code, and a field by its label.
export function say(element, message) {
  const parts = message.split("`").map((part, index) => {
    if (index % 2 === 0) return part;
    const label = document.getElementById(part)?.labels?.[0];
    return label?.textContent ?? Object.assign(document.createElement("code"), { textContent: part });
  });
  element.replaceChildren(...parts.filter(Boolean));
}

// Not `disabled`, which would take the keyboard's focus away from the button.
export async function whileBusy(button, work) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  try {
    await work();
  } finally {
    button.ariaDisabled = null;
  }
}
