import { lasting, send } from "./common.js";

const form = document.querySelector("form");
form.who.value = lasting.get("who") ?? "";
form.onsubmit = async (event) => {
  event.preventDefault();
  const reply = await send("/sign-in", { token: form.token.value });
  if (reply.status !== 200) {
    form.querySelector(".problem").textContent = reply.message;
    return;
  }
  lasting.set("who", form.who.value.trim());
  const wanted = new URL(new URLSearchParams(location.search).get("then") ?? "/", location.origin);
  location.replace(wanted.origin === location.origin ? wanted : "/");
};
