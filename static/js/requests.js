// What every scripted request needs: the CSRF token, and a visible way to try again when one fails.

const RETRY_MILLISECONDS = 5000;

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
    429: "There were too many requests from this address. It will pass in a minute.",
    503: "The server can't use its database just now.",
  };
  message.textContent = `${isWrite ? "Not saved. " : ""}${causes[status] ?? `The server answered with error ${status}.`}`;
  signIn.hidden = status !== 401 && status !== 403;
  // An open dialog makes the rest of the page inert, so the news must go inside it.
  (document.querySelector("dialog[open]") ?? document.body).append(trouble);
  trouble.hidden = false;
  trouble.dataset.write = isWrite;
  trouble.dataset.passing = [0, 401, 429, 502, 503, 504].includes(status);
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

function retryUnasked() {
  if (hasUnsaved() && trouble.dataset.passing === "true") retry.click();
}

setInterval(retryUnasked, RETRY_MILLISECONDS);
addEventListener("online", retryUnasked);
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
document.addEventListener("close", () => document.body.append(trouble), true);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  Object.assign(detail.headers, headers());
  // crypto.randomUUID is missing on plain HTTP.
  if (detail.verb === "post") detail.parameters.request_id ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  // A page that loads is no reason to clear the news that something was not saved.
  if (detail.successful && !hasUnsaved()) trouble.hidden = true;
});

for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(name, ({ detail: { xhr, requestConfig, target } }) => {
    const { verb, path, formData, elt } = requestConfig;
    if (verb === "get" && !trouble.hidden) return;
    // The same values go again, whatever the page shows by then. With its old request id, a decision counts once.
    const values = Object.fromEntries([...formData.keys()].map((key) => [key, formData.getAll(key)]));
    const swap = elt.getAttribute("hx-swap") ?? elt.dataset.swap ?? "innerHTML";
    retry.dataset.swap = swap;
    const place = () => (target.isConnected ? target : document.getElementById(target.id));
    reportFailure(xhr.status, verb !== "get", () => htmx.ajax(verb, path, { target: place(), swap, values, source: retry }));
  });
}

// One unsaved change at a time: it must go through before another can.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!hasUnsaved() || event.detail.requestConfig.verb === "get") return;
  event.preventDefault();
  retry.click();
});
