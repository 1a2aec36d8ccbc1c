// The page of one field: its editors, unsaved text, and the decision with whatever comes back.

import { button, element, keyOf, lasting, send } from "./common.js";
import { Editor, withoutMarkers } from "./editor.js";
import { go, isSingleKey, press, reviewer } from "./page.js";

const sheet = document.querySelector("#sheet");
const outcome = document.querySelector("#outcome");
const address = sheet.dataset.address + location.search;
const draftKey = `draft ${sheet.dataset.address}`;
let version = sheet.dataset.version;
let busy = false;

const rows = [...sheet.querySelectorAll(".sentence")].map((node, index) => {
  const { source, draft, chips, faults } = node.dataset;
  const row = { node, index, source, faults: JSON.parse(faults), everywhere: node.querySelector(".everywhere") };
  row.editor = new Editor(node.querySelector(".editor"), node.querySelector(".marks"), JSON.parse(chips), draft, () => edited(row));
  row.original = row.editor.value;
  // Tools that went away on blur would move the page under a click.
  node.addEventListener("focusin", () => node.classList.add("visited"));
  row.problems = node.querySelector(".target .problems");
  node.querySelector(".copy")?.addEventListener("click", () => {
    row.editor.box.focus();
    row.editor.set(source);
  });
  node.querySelector(".uncorrect")?.addEventListener("click", () => decide({ action: "undo", undo: { sentences: [index] } }));
  return row;
});

function currentDraft() {
  const changed = rows.filter((row) => row.editor.value !== row.original);
  return changed.length ? { version, sentences: changed.map((row) => [row.index, row.source, row.editor.value]) } : null;
}

function edited(row) {
  row.node.classList.toggle("edited", row.editor.value !== row.original);
  row.problems.replaceChildren();
  row.editor.box.ariaInvalid = null;
  withdrawOverride();
  showAids();
  lasting.set(draftKey, currentDraft());
}

// An override must not outlast the text and the reach that it was offered for.
function withdrawOverride() {
  if (outcome.dataset.kind !== "checks") return;
  outcome.hidden = true;
  outcome.replaceChildren();
}

function showAids() {
  const length = document.querySelector("#length");
  if (length) {
    const typed = [...withoutMarkers(rows.map((row) => row.editor.value).join(" ").trim())].length;
    length.textContent = `· ${typed} of ${length.dataset.limit} characters`;
    length.classList.toggle("problem", typed > Number(length.dataset.limit));
  }
  const ranges = rows.flatMap((row) => row.faults.filter(Boolean).flatMap((fault) => rangesOf(fault, row.editor.box)));
  CSS.highlights?.set("fault", new Highlight(...ranges));
}

function rangesOf(fault, box) {
  const pattern = new RegExp(`(?<!\\d)${fault.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?!\\d)`, "g");
  return [...box.childNodes]
    .filter((node) => node.nodeType === Node.TEXT_NODE)
    .flatMap((node) =>
      [...node.data.matchAll(pattern)].map(({ index }) => {
        return new StaticRange({ startContainer: node, startOffset: index, endContainer: node, endOffset: index + fault.length });
      }),
    );
}

// Text typed before the field changed is offered, not restored: saving it would overwrite what nobody here has seen.
function offerDraft() {
  const draft = lasting.get(draftKey);
  if (!draft) return;
  const notice = document.querySelector("#draft");
  const rowOf = (index, source) => (rows[index]?.source === source ? rows[index] : rows.find((row) => row.source === source));
  const restore = () => draft.sentences.forEach(([index, source, value]) => rowOf(index, source)?.editor.set(value));
  const discard = button("Discard it", () => {
    lasting.set(draftKey, null);
    location.reload();
  });
  if (draft.version === version && draft.sentences.every(([index, source]) => rowOf(index, source))) {
    restore();
    notice.append("Your unsaved text is back. ", discard);
  } else {
    const typed = draft.sentences.map(([, , value]) => element("blockquote", { dir: "auto" }, withoutMarkers(value)));
    const usable = draft.sentences.some(([index, source]) => rowOf(index, source));
    const choices = element("div", { className: "buttons" }, ...(usable ? [button("Put my text back", restore)] : []), discard);
    notice.append("This text has changed since you typed the following, which is not saved:", ...typed, choices);
  }
  notice.hidden = false;
}

function report(kind, ...content) {
  outcome.replaceChildren(...content);
  outcome.dataset.kind = kind;
  outcome.hidden = false;
}

function overrideChoice(override) {
  const everywhere = rows.some((row) => row.everywhere?.checked);
  const anyway = button(everywhere ? "Save it anyway, in every product " : "Save it anyway ", override);
  anyway.append(element("kbd", {}, "A"));
  anyway.dataset.key = "a";
  return element("div", { className: "buttons" }, anyway, "This is recorded with your name.");
}

function showProblems(problems, override) {
  const item = (problem) => element("li", {}, element("b", {}, `${problem.name}. `), problem.message);
  for (const row of rows) {
    const own = problems.filter((problem) => problem.sentence === row.index);
    row.problems.replaceChildren(...own.map(item));
    row.editor.box.ariaInvalid = own.length ? "true" : null;
    row.faults = problems.filter((one) => (one.sentence ?? row.index) === row.index).map((one) => one.target_text);
  }
  const choices = override ? [overrideChoice(override)] : [];
  report("checks", element("b", {}, "Not saved yet."), element("ul", {}, ...problems.map(item)), ...choices);
  showAids();
  const first = rows[problems.find((problem) => problem.sentence !== null)?.sentence];
  (first?.editor.box ?? outcome).focus();
}

function showConflict(reply, order) {
  const insist = () => {
    version = reply.version;
    decide({ action: order.action, note: order.note });
  };
  const choices = [button("Load the new version", () => location.reload())];
  if (reply.version) choices.push(button("Replace it with mine", insist));
  const theirs = element("blockquote", { dir: "auto" }, reply.theirs);
  const buttons = element("div", { className: "buttons" }, ...choices, "What you typed is kept either way.");
  report("conflict", element("b", {}, `Not saved. ${reply.message}`), " It now reads:", theirs, buttons);
  outcome.focus();
}

function approval() {
  return {
    sentences: rows.map((row) => row.editor.value),
    own_layout: sheet.classList.contains("own"),
    everywhere: rows.filter((row) => row.everywhere?.checked).map((row) => row.index),
    alike: document.querySelector("#alike")?.checked ?? false,
  };
}

function unplacedMarks() {
  return rows
    .filter((row) => row.editor.value.trim())
    .flatMap((row) =>
      row.editor.missing.map(({ button: { textContent: label } }) => {
        return { sentence: row.index, name: "Formatting", message: `“${label}” is not placed yet. Select its words, then its button under the sentence.` };
      }),
    );
}

async function decide(order) {
  if (busy) return;
  const approves = order.action === "approve";
  if (approves && unplacedMarks().length) return showProblems(unplacedMarks(), null);
  busy = true;
  const who = await reviewer();
  document.body.ariaBusy = "true";
  const reply = who && (await send(address, { ...order, ...(approves && approval()), who, version }));
  if (reply?.status === 200) return saved(reply, order);
  busy = false;
  document.body.ariaBusy = null;
  if (reply?.status === 422) showProblems(reply.problems, reply.final ? null : () => decide({ ...order, override: true }));
  else if (reply?.status === 409) showConflict(reply, order);
  else if (reply) report("failure", element("b", {}, "Not saved. "), reply.message);
}

function saved(reply, order) {
  const undo = reply.receipt && { address, version: reply.version, receipt: reply.receipt, draftKey, draft: currentDraft() };
  if (order.action !== "undo") lasting.set(draftKey, null);
  go(reply.next ?? address, `${sheet.dataset.title}: ${reply.message}`, undo);
}

function focusFirst() {
  (rows.find((row) => row.node.matches(".flagged")) ?? rows[0])?.editor.box.focus();
}

sheet.addEventListener("change", withdrawOverride);
document.querySelector("#approve").onclick = () => decide({ action: "approve" });
document.querySelector("#keep").onclick = () => decide({ action: "keep" });
document.querySelector("#undo")?.addEventListener("click", () => decide({ action: "undo" }));
document.querySelector("#again form").onsubmit = ({ target, submitter }) => {
  if (submitter.value) setTimeout(() => decide({ action: "reject", note: target.note.value }));
};

document.addEventListener("keydown", (event) => {
  if (event.isComposing || document.querySelector("dialog[open]")) return;
  const row = rows.find((one) => one.editor.box === event.target);
  const command = event.ctrlKey || event.metaKey;
  if (command && event.key === "Enter") event.repeat || decide({ action: "approve" });
  else if (event.altKey && event.key === "ArrowDown") press("j");
  else if (event.altKey && event.key === "ArrowUp") press("k");
  else if (row && event.key === "Enter") (rows[row.index + (event.shiftKey ? -1 : 1)] ?? row).editor.box.focus();
  else if (row && command && keyOf(event) === ",") row.editor.place();
  else if (isSingleKey(event) && keyOf(event) === "e") focusFirst();
  else return;
  event.preventDefault();
});

// A page that the Back button brings out of the browser's cache would still be waiting for its decision.
addEventListener("pageshow", (event) => event.persisted && location.reload());

offerDraft();
showAids();
focusFirst();
