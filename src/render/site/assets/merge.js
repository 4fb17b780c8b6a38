// The review of two trees' pairs keeps its count as boxes are ticked, and starts each page at its top.

let isTurningPage = false;

document.addEventListener("change", () => {
  const count = document.getElementById("marcados");
  if (!count) return;
  const ticked = document.querySelectorAll(".proposals :checked").length;
  count.textContent = String(Number(count.dataset.elsewhere) + ticked);
});

document.addEventListener("submit", ({ submitter }) => {
  isTurningPage = submitter?.getAttribute("name") === "ir-a-pagina";
});

document.addEventListener("viewshown", () => {
  if (isTurningPage) document.querySelector(".review")?.scrollIntoView();
  isTurningPage = false;
});
