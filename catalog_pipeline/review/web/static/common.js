// Talking to the server, remembering things, and making elements. Text is only ever added as text.

export async function send(address, body) {
  const headers = { "Content-Type": "application/json", "X-Requested-With": "review-page" };
  try {
    const response = await fetch(address, body && { method: "POST", headers, body: JSON.stringify(body) });
    const fallback = { message: "The server could not do this. Your text is still here; try again." };
    return { status: response.status, ...(await response.json().catch(() => fallback)) };
  } catch {
    return { status: 0, message: "The server does not answer. Your text is still here; try again." };
  }
}

function memory(storage) {
  return {
    get: (key) => JSON.parse(storage.getItem(key)),
    set: (key, value) => (value === null ? storage.removeItem(key) : storage.setItem(key, JSON.stringify(value))),
  };
}

export const lasting = memory(localStorage);
export const thisTab = memory(sessionStorage);

// On an Arabic or Cyrillic keyboard, a shortcut is the key where its Latin letter would be.
export function keyOf({ key, code }) {
  const place = { Comma: ",", Slash: "/" }[code] ?? code.replace("Key", "");
  return (/^[ -~]+$/.test(key) ? key : place).toLowerCase();
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, label);
}
