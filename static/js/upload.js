// Sends dropped or chosen files, in batches, each with its path inside its folder.

import { headers, reportFailure } from "./requests.js";

const BATCH_FILES = 100;
const BATCH_BYTES = 50 * 2 ** 20;

const form = document.getElementById("upload");
const status = document.getElementById("upload-status");

async function* filesIn(entry) {
  if (entry.isFile) {
    yield { file: await new Promise((found, failed) => entry.file(found, failed)), path: entry.fullPath.slice(1) };
    return;
  }
  const reader = entry.createReader();
  // A folder is listed a hundred entries at a time.
  for (let entries; (entries = await new Promise((found, failed) => reader.readEntries(found, failed))).length; ) {
    for (const inner of entries) yield* filesIn(inner);
  }
}

function nextBatch(items) {
  let bytes = 0;
  const end = items.findIndex(({ file }, place) => place && (place >= BATCH_FILES || (bytes += file.size) > BATCH_BYTES));
  return items.slice(0, end < 0 ? items.length : end);
}

async function send(chosen) {
  const limit = Number(form.dataset.limit);
  const tooLarge = chosen.filter(({ file }) => file.size > limit).map(({ path }) => path);
  let items = chosen.filter(({ file }) => file.size <= limit);
  while (items.length) {
    status.textContent = `Sending… ${items.length} to go. Keep this page open.`;
    const batch = items[0].file.size > BATCH_BYTES ? items.slice(0, 1) : nextBatch(items);
    const body = new FormData();
    for (const { file, path } of batch) {
      body.append("files", file);
      body.append("paths", path);
    }
    const response = await fetch(form.action, { method: "POST", body, headers: headers() }).catch(() => ({ status: 0 }));
    if (!response.ok) {
      status.textContent = `Not sent: ${items.length} of ${chosen.length} files.`;
      reportFailure(response.status, true, () => send(items));
      return;
    }
    items = items.slice(batch.length);
    htmx.trigger(document.body, "uploaded");
  }
  status.textContent = tooLarge.length ? `Left out for being larger than ${limit / 2 ** 20} MB: ${tooLarge.join(", ")}` : "";
}

if (form) {
  form.addEventListener("change", ({ target }) => {
    send([...target.files].map((file) => ({ file, path: file.webkitRelativePath || file.name })));
    target.value = "";
  });
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    form.classList.add("over");
  });
  document.addEventListener("dragleave", () => form.classList.remove("over"));
  document.addEventListener("drop", async (event) => {
    form.classList.remove("over");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const items = [];
    for (const [entry, file] of dropped.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
      if (entry) for await (const item of filesIn(entry)) items.push(item);
      else items.push({ file, path: file.name });
    }
    send(items);
  });
}
