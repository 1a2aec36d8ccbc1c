// One sentence's editor. Its value is masked text, in which each marker shows as a chip that typing cannot damage.

import { button, element, keyOf } from "./common.js";

const MARKER = /(<(?:\/\d{1,6}|\d{1,6}\/?)>)/;
const TYPING_PAUSE_MS = 700;

function valueOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeName === "BR") return "\n";
  return node.dataset?.marker ?? [...node.childNodes].map(valueOf).join("");
}

export function withoutMarkers(text) {
  return text.split(MARKER).filter((_, at) => at % 2 === 0).join("");
}

// How long the start of a text is, once it has lost the markers that `value` lacks.
function lengthWithin(start, value) {
  return start.split(MARKER).filter((part, at) => at % 2 === 0 || value.includes(part)).join("").length;
}

export class Editor {
  // `chips` are [marker, label, shape]; `tray` gets a button for each mark, to place or move it.
  constructor(box, tray, chips, value, onChange) {
    Object.assign(this, { box, tray, onChange, past: [], future: [], typedAt: 0 });
    this.chips = new Map(chips.map(([marker, label, shape]) => [marker, { label, shape }]));
    this.marks = chips
      .filter(([, , shape]) => shape !== "close")
      .map(([marker, label, shape]) => {
        const markers = shape === "open" ? [marker, marker.replace("<", "</")] : [marker];
        const mark = { markers, button: button(label, () => this.place(mark)) };
        mark.button.onmousedown = (event) => event.preventDefault();
        return mark;
      });
    this.hint = element("span", { className: "quiet" });
    if (this.marks.length) tray.append(...this.marks.map((mark) => mark.button), this.hint);
    this.show(this.sound(value));
    this.selection = [this.value.length, this.value.length];
    box.addEventListener("beforeinput", (event) => this.beforeInput(event));
    box.addEventListener("input", (event) => event.isComposing || this.afterInput());
    box.addEventListener("compositionend", () => this.afterInput());
    box.addEventListener("keydown", (event) => this.undoKeys(event));
    box.addEventListener("copy", (event) => this.copy(event));
    box.addEventListener("cut", (event) => this.copy(event));
    box.addEventListener("dragstart", (event) => event.preventDefault());
    box.addEventListener("focus", () => this.select(...this.selection));
    box.addEventListener("blur", () => this.readSelection());
  }

  get missing() {
    return this.marks.filter((mark) => !this.value.includes(mark.markers[0]));
  }

  // Without line breaks, and without markers that are unknown, repeated, or half of a pair.
  sound(value) {
    const parts = value.replace(/[\r\n\t]+/g, " ").split(MARKER);
    const whole = this.marks.flatMap(({ markers }) => {
      const places = markers.map((marker) => parts.indexOf(marker));
      return places[0] >= 0 && places.at(-1) >= places[0] ? places : [];
    });
    return parts.filter((_, at) => at % 2 === 0 || whole.includes(at)).join("");
  }

  show(value) {
    this.value = value;
    const nodes = value.split(MARKER).map((part, at) => (at % 2 && this.chips.has(part) ? this.chip(part) : part));
    this.box.replaceChildren(...nodes.filter(Boolean));
    this.showTray();
  }

  chip(marker) {
    const { label, shape } = this.chips.get(marker);
    const chip = element("span", { className: `chip ${shape}`, contentEditable: "false" }, element("bdi", {}, label));
    chip.dataset.marker = marker;
    chip.title = { open: `Start of ${label}`, close: `End of ${label}`, single: label }[shape];
    return chip;
  }

  showTray() {
    const missing = this.missing;
    const needed = ["Select the words for this mark, then click it or press ", element("kbd", {}, "Ctrl+,")];
    this.hint.replaceChildren(...(missing.length ? needed : ["To move a mark, select its words and click it"]));
    this.tray.classList.toggle("needed", missing.length > 0);
    for (const mark of this.marks) mark.button.className = missing.includes(mark) ? "missing" : "";
  }

  offsetOf(node, offset) {
    const range = new Range();
    range.setStart(this.box, 0);
    range.setEnd(node, offset);
    return valueOf(range.cloneContents()).length;
  }

  pointAt(offset) {
    for (const [at, node] of [...this.box.childNodes].entries()) {
      const length = valueOf(node).length;
      if (node.nodeType === Node.TEXT_NODE && offset <= length) return [node, offset];
      if (offset <= 0) return [this.box, at];
      offset = Math.max(offset - length, 0);
    }
    return [this.box, this.box.childNodes.length];
  }

  readSelection() {
    const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
    if (range && this.box.contains(range.commonAncestorContainer)) {
      this.selection = [this.offsetOf(range.startContainer, range.startOffset), this.offsetOf(range.endContainer, range.endOffset)];
    }
    return this.selection;
  }

  select(start, end = start) {
    this.selection = [start, end];
    getSelection().setBaseAndExtent(...this.pointAt(start), ...this.pointAt(end));
  }

  remember(typing = false) {
    if (!typing || Date.now() - this.typedAt > TYPING_PAUSE_MS) this.past.push([this.value, this.selection]);
    this.typedAt = typing ? Date.now() : 0;
    this.future = [];
  }

  set(value, caret = null) {
    this.remember();
    this.show(this.sound(value));
    this.selection = Array(2).fill(caret ?? this.value.length);
    if (document.activeElement === this.box) this.select(...this.selection);
    this.onChange();
  }

  // Backspace and Delete step over a chip. Only a selection takes one out, and then it waits in the tray.
  beforeInput(event) {
    const [start, end] = this.readSelection();
    if (event.inputType.startsWith("history")) {
      event.preventDefault();
      return this.travel(event.inputType === "historyUndo");
    }
    const inserted = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
    if (/[\r\n]/.test(inserted) || /Paragraph|LineBreak/.test(event.inputType)) {
      event.preventDefault();
      return inserted && this.replaceSelection(inserted.replace(/\s*\n\s*|\r/g, " "));
    }
    if (start !== end || !event.inputType.startsWith("delete")) return;
    const backward = event.inputType.endsWith("Backward");
    const neighbour = new RegExp(backward ? `${MARKER.source}$` : `^${MARKER.source}`);
    const marker = (backward ? this.value.slice(0, start) : this.value.slice(start)).match(neighbour)?.[0];
    if (marker) {
      event.preventDefault();
      this.select(start + (backward ? -marker.length : marker.length));
    }
  }

  replaceSelection(text) {
    const [start, end] = this.readSelection();
    const head = this.value.slice(0, start) + text;
    const value = this.sound(head + this.value.slice(end));
    this.set(value, lengthWithin(head, value));
  }

  // The browser would copy a chip's label as if it were a word.
  copy(event) {
    const [start, end] = this.readSelection();
    if (start === end) return;
    event.preventDefault();
    event.clipboardData.setData("text/plain", withoutMarkers(this.value.slice(start, end)));
    if (event.type === "cut") this.replaceSelection("");
  }

  afterInput() {
    const typed = valueOf(this.box).replace(/\n$/, "");
    const [start, end] = this.selection;
    if (typed === this.value) return;
    this.remember(start === end);
    const before = this.value;
    const caret = this.readSelection()[0];
    let value = typed;
    if (start === end) {
      // Deleting a whole word or line may have swept a chip along.
      const swept = before.split(MARKER).filter((part, at) => at % 2 && !typed.includes(part));
      value = typed.slice(0, caret) + swept.join("") + typed.slice(caret);
    }
    value = this.sound(value);
    const chips = this.box.querySelectorAll(".chip").length;
    if (value === typed && value && chips === (value.split(MARKER).length - 1) / 2) {
      this.value = value;
      this.showTray();
    } else {
      this.show(value);
      this.select(lengthWithin(typed.slice(0, caret), value));
    }
    this.onChange();
  }

  // Wraps the selected words in a pair, or puts a single mark after them.
  place(mark = this.missing[0]) {
    if (!mark) return;
    this.box.focus();
    const [start, end] = this.readSelection();
    const without = (text) => mark.markers.reduce((rest, marker) => rest.replace(marker, ""), text);
    const [head, chosen, tail] = [[0, start], [start, end], [end]].map((span) => without(this.value.slice(...span)));
    const [open, close] = mark.markers;
    if (!close) return this.set(head + chosen + open + tail, (head + chosen + open).length);
    const [, lead, words, trail] = chosen.match(/^(\s*)(.*?)(\s*)$/s);
    const upToCaret = head + lead + open + words + (words && close);
    this.set(upToCaret + (words ? "" : close) + trail + tail, upToCaret.length);
  }

  // The browser's own history does not survive redrawing the chips.
  undoKeys(event) {
    const key = keyOf(event);
    if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y")) {
      event.preventDefault();
      this.travel(key === "z" && !event.shiftKey);
    }
  }

  travel(back) {
    const [from, to] = back ? [this.past, this.future] : [this.future, this.past];
    if (!from.length) return;
    to.push([this.value, this.readSelection()]);
    const [value, selection] = from.pop();
    this.typedAt = 0;
    this.show(value);
    this.select(...selection);
    this.onChange();
  }
}
