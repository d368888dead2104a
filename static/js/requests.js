// What every scripted request needs: the CSRF token, and a visible way to try again when one fails.

const trouble = document.getElementById("trouble");
const [message, signIn, retry] = trouble.children;
let again = null;

// Read at each request, because signing in again in another tab replaces the token.
export function headers() {
  return { "X-CSRFToken": document.cookie.match(/(?:^|; )taxoapp_csrf=([^;]+)/)?.[1] ?? "", "HX-Request": "true" };
}

export function reportFailure(status, isWrite, tryAgain) {
  const causes = {
    0: "The server can't be reached.",
    401: "You are signed out. Sign in, then come back to this tab.",
    403: "You are signed out, or your role does not allow that.",
    413: "That is more than the server takes at once.",
  };
  message.textContent = `${isWrite ? "Not saved. " : ""}${causes[status] ?? `The server answered with error ${status}.`}`;
  signIn.hidden = status !== 401 && status !== 403;
  trouble.hidden = false;
  trouble.dataset.write = isWrite;
  again = tryAgain;
}

export const hasUnsaved = () => !trouble.hidden && trouble.dataset.write === "true";

export async function get(url, tryAgain) {
  const response = await fetch(url, { headers: headers() }).catch(() => ({ status: 0 }));
  if (response.ok) return response;
  if (trouble.hidden) reportFailure(response.status, false, tryAgain);
  return null;
}

retry.addEventListener("click", () => {
  trouble.hidden = true;
  again();
});

document.addEventListener("htmx:configRequest", (event) => Object.assign(event.detail.headers, headers()));

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  // A page that loads is no reason to clear the news that something was not saved.
  if (detail.successful && !hasUnsaved()) trouble.hidden = true;
});

for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(name, ({ detail: { xhr, requestConfig, target } }) => {
    const { verb, path, formData, elt } = requestConfig;
    if (verb === "get" && !trouble.hidden) return;
    // The same values go again, whatever the page shows by then. With its old request id, a decision counts once.
    const options = { target, swap: elt.getAttribute("hx-swap") ?? elt.dataset.swap ?? "innerHTML", values: Object.fromEntries(formData) };
    retry.dataset.swap = options.swap;
    reportFailure(xhr.status, verb !== "get", () => htmx.ajax(verb, path, { ...options, source: retry }));
  });
}

// One unsaved change at a time: it must go through before another can.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!hasUnsaved() || event.detail.requestConfig.verb === "get") return;
  event.preventDefault();
  retry.click();
});
