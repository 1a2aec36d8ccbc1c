// What every page has: the reviewer's name, single keys, publishing, and the last decision with its undo.

import { keyOf, lasting, send, thisTab } from "./common.js";

const PUBLISH_POLL_MS = 400;
const toast = document.querySelector("#toast");
const undoButton = toast.querySelector("button");

export function tell(message, failed = false) {
  toast.firstElementChild.textContent = message;
  toast.classList.toggle("bad", failed);
  toast.classList.add("shown");
  undoButton.hidden = true;
}

// Says it on the page that comes next.
export function go(address, message, undo = null) {
  thisTab.set("told", { message, undo });
  location.assign(address);
}

export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

const nameDialog = document.querySelector("#name");
const nameInput = nameDialog.querySelector("input");

function showName() {
  nameInput.value = lasting.get("who") ?? "";
  document.querySelector("#who").textContent = nameInput.value || "Your name";
}

nameDialog.querySelector("form").onsubmit = () => {
  lasting.set("who", nameInput.value.trim());
  showName();
};

export async function reviewer() {
  if (!lasting.get("who")) await ask(nameDialog);
  return lasting.get("who");
}

function showLastDecision() {
  const told = thisTab.get("told");
  thisTab.set("told", null);
  if (!told) return;
  tell(told.message);
  if (!told.undo) return;
  const { address, version, receipt, draftKey, draft } = told.undo;
  undoButton.hidden = false;
  undoButton.onclick = async () => {
    undoButton.hidden = true;
    const reply = await send(address, { action: "undo", who: await reviewer(), version, undo: receipt });
    if (reply.status !== 200) return tell(`Not undone. ${reply.message}`, true);
    if (draft) lasting.set(draftKey, { ...draft, version: reply.version });
    go(address, reply.message);
  };
}

const publishButton = document.querySelector("#publish");

async function publish(request) {
  let reply = await send("/publish", request);
  while (reply.state === "running") {
    tell(reply.message);
    await new Promise((resolve) => setTimeout(resolve, PUBLISH_POLL_MS));
    reply = await send("/publish");
  }
  tell(reply.message, reply.state !== "done");
}

publishButton.onclick = () => publish({});

document.querySelector("#sample")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { locale, size } = event.target.elements;
  tell("Drawing texts…");
  const reply = await send("/sample", { locale: locale.value, size: Number(size.value) });
  if (reply.status === 200) go(reply.next, reply.message);
  else tell(reply.message, true);
});

const singleKeys = document.querySelector("#single-keys");
singleKeys.checked = lasting.get("single keys") ?? true;
singleKeys.onchange = () => lasting.set("single keys", singleKeys.checked);

export function press(key) {
  const target = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === key && !one.hidden);
  if (target?.matches("input")) target.select();
  else target?.click();
  return Boolean(target);
}

function moveInList(step) {
  const entries = [...document.querySelectorAll("a.entry")];
  const at = entries.indexOf(document.activeElement);
  const next = entries[at < 0 ? 0 : at + step] ?? (step > 0 && document.querySelector("[rel=next]"));
  if (next) next.focus();
  return entries.length > 0;
}

export function isSingleKey(event) {
  const typing = event.target.isContentEditable || event.target.matches("select, input:not([type=checkbox])");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  return singleKeys.checked && !typing && !modified && !document.querySelector("dialog[open]");
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing && !document.querySelector("dialog[open]")) {
    event.preventDefault();
    document.querySelector("main").focus({ preventScroll: true });
  }
  if (!isSingleKey(event)) return;
  const key = keyOf(event);
  const step = { j: 1, k: -1 }[key];
  if ((step && moveInList(step)) || (!event.repeat && press(key))) event.preventDefault();
});

for (const opener of document.querySelectorAll("[data-opens]")) {
  opener.onclick = () => ask(document.getElementById(opener.dataset.opens));
}
for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
showName();
showLastDecision();
if (publishButton.dataset.state === "running") publish();
