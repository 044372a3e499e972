"use strict";
const filter = document.getElementById("filter");
const boxes = [...filter.querySelectorAll("input")];
const all = (selector) => document.querySelectorAll(selector);

function choose(sign) {
  for (const earlier of all(".chosen")) earlier.classList.remove("chosen");
  for (const shown of all("#details > :not([hidden])")) shown.hidden = true;
  sign.classList.add("chosen");
  document.getElementById(sign.id.replace("sign", "about")).hidden = false;
  document.querySelector("aside").scrollTop = 0;
}

function applyFilter() {
  const off = boxes.filter((box) => !box.checked).map((box) => box.name);
  for (const sign of all(".sign")) sign.classList.toggle("off", off.some((name) => sign.classList.contains(name)));
  for (const part of all("article, article section, article p:not(.file)")) {
    part.hidden = off.length > 0 && !part.querySelector(".sign:not(.off)");
  }
  document.getElementById("nothing").hidden = Boolean(document.querySelector("article:not([hidden])"));
}

function show(wanted) {
  for (const box of boxes) box.checked = box.disabled || wanted(box.name);
  applyFilter();
}

function goTo(id) {
  const sign = document.getElementById(id);
  if (!sign?.classList.contains("sign")) return;
  if (sign.classList.contains("off")) show(() => true);
  choose(sign);
  sign.scrollIntoView({ block: "nearest", inline: "nearest" });
}

document.addEventListener("click", (event) => {
  const sign = event.target.closest(".sign");
  const link = event.target.closest("aside a");
  if (sign) choose(sign);
  if (link) goTo(link.hash.slice(1));
});
document.addEventListener("keydown", (event) => {
  if (event.target.matches(".sign") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    choose(event.target);
  }
});
filter.addEventListener("change", applyFilter);
filter.addEventListener("reset", () => show(() => true));
document.getElementById("only-findings").addEventListener("click", () => {
  show((name) => name === "wrong" || name === "doubtful");
});
window.addEventListener("hashchange", () => goTo(location.hash.slice(1)));
goTo(location.hash.slice(1) || document.querySelector(".sign.wrong, .sign.doubtful")?.id);
