// Sending chosen or dropped files to the dataset.

import { get, request } from "../common/api.js";
import { complain } from "../common/complaints.js";
import { filePicker } from "../common/dom.js";
import { path } from "./dataset.js";
import { store } from "./state.js";
import { refresh } from "./steps.js";

const POLL_MS = 300;

/** @param {File[]} files */
const sendChosen = (files) =>
  send(files.map((file) => [file.webkitRelativePath || file.name, file]));

export const chooseFiles = filePicker({ id: "files", multiple: true }, sendChosen);
export const chooseFolder = filePicker({ id: "folder", webkitdirectory: true }, sendChosen);

/** On any step. */
export function takeDroppedFiles() {
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = async (event) => {
    event.preventDefault();
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap(
      (i) => i.webkitGetAsEntry() ?? [],
    );
    const files = (await Promise.all(entries.map(filesIn))).flat();
    if (!files.length) return;
    location.hash = "Add";
    send(files);
  };
}

/**
 * They go after any that were chosen before, and wait with them.
 * @param {[string, File][]} files each with its path
 */
function send(files) {
  const [base, { dataset, sending }] = [path(), store.state];
  /** @param {number} sent */
  const show = (sent) => store.set({ upload: { dataset, sent, total: files.length } });

  async function sendAll() {
    show(0);
    await idle(base);
    let sent = 0;
    for (const [name, file] of files) {
      const query = new URLSearchParams({ path: name });
      if (!(await request("PUT", `${base}/uploads?${query}`, file))) break;
      show(++sent);
    }
    const why = store.state.complaint.said;
    if (sent && (await request("POST", `${base}/import?preview=true`, {}))) await idle(base);
    if (sent < files.length) complain(`Only ${sent} of ${files.length} files were sent.`, ...why);
    await refresh();
    store.set({ upload: null });
  }
  store.set({ sending: sending.then(sendAll) });
}

/** Until that dataset has no work in progress. */
async function idle(/** @type {string} */ base) {
  while ((await get(base))?.job.running) await new Promise((again) => setTimeout(again, POLL_MS));
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((ok) => /** @type {FileSystemFileEntry} */ (entry).file(ok));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    const batch = await new Promise((ok) => reader.readEntries(ok));
    if (!batch.length) return found;
    for (const child of batch) found.push(...(await filesIn(child)));
  }
}
