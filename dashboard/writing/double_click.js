// By the second click of a double click, the page may have put something else under the pointer: the next row's
// button, an Undo, or the backdrop that closes a question. Only the browser knows that it was the same gesture.
(() => {
  if (window.guardsDoubleClicks) return;
  window.guardsDoubleClicks = true;
  const MILLISECONDS = 500;
  const PIXELS = 12;
  let first = null;
  let pressedAt = 0;

  function guard(event) {
    if (event.type === "pointerdown") pressedAt = event.timeStamp;
    if (event.type === "click" && event.detail === 0) return; // by the keyboard
    const near = first && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < PIXELS;
    if (near && pressedAt - first.timeStamp < MILLISECONDS) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click") {
      first = event.target.closest('[class*="st-key-act-"] button') ? event : null;
    }
  }

  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    window.addEventListener(type, guard, true);
  }
})();
