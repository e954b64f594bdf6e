// Sending chosen or dropped files to the dataset.

import { request } from "../api.js";
import { complain } from "../complaints.js";
import { addFilePicker, make } from "../dom.js";
import { path } from "./dataset.js";
import { store } from "./state.js";

export function setUpUploads() {
  /** @param {File[]} files */
  const sendChosen = (files) =>
    send(files.map((file) => [file.webkitRelativePath || file.name, file]));
  addFilePicker({ id: "files", multiple: true }, sendChosen);
  addFilePicker({ id: "folder", webkitdirectory: true }, sendChosen);
  takeDroppedFiles();
  store.watch(["upload"], () => document.getElementById("upload")?.replaceWith(uploadBar()));
}

/** On any step. */
function takeDroppedFiles() {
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

export function uploadBar() {
  const { upload, dataset } = store.state;
  const { sent, total } = upload?.dataset === dataset ? upload : { sent: 0, total: 0 };
  const share = { max: total, value: sent };
  return make("progress", { id: "upload", ariaLabel: "Sending", hidden: !total, ...share });
}

/** @param {[string, File][]} files each with its path */
async function send(files) {
  if (store.state.upload) return complain("Wait until the other files have been sent.");
  const [base, { dataset }] = [path(), store.state];
  let sent = 0;
  for (const [name, file] of files) {
    store.set({ upload: { dataset, sent, total: files.length } });
    const query = new URLSearchParams({ path: name, first: String(sent === 0) });
    if (!(await request("PUT", `${base}/uploads?${query}`, file))) break;
    sent++;
  }
  store.set({ upload: null });
  if (sent === files.length) request("POST", `${base}/import?preview=true`, {});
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
