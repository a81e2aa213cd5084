/* The page holds a column for every player. This shows the two that the address names, as #CODE,CODE. */
const pickers = [...document.querySelectorAll(".pickers select")];
const codes = [...pickers[0].options].map(option => option.value);

function showChosen() {
  const named = location.hash.slice(1).split(",").filter(code => codes.includes(code));
  const chosen = [...new Set([...named, ...codes])].slice(0, 2);
  pickers.forEach((picker, side) => (picker.value = chosen[side]));
  for (const cell of document.querySelectorAll("[data-column]")) cell.hidden = !chosen.includes(codes[cell.dataset.column]);
  for (const second of document.querySelectorAll(`[data-column="${codes.indexOf(chosen[1])}"]`)) {
    second.parentElement.querySelector(`[data-column="${codes.indexOf(chosen[0])}"]`).after(second);
  }
}

for (const picker of pickers) {
  picker.addEventListener("change", () => {
    history.replaceState(null, "", `#${pickers.map(each => each.value)}`);
    showChosen();
  });
}
window.addEventListener("hashchange", showChosen);
showChosen();
