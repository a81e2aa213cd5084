// Presses "Update the page" as soon as that disturbs nobody.
if (!window.floorcallRefreshing) {
  window.floorcallRefreshing = true;

  const FIELD = 'textarea, input:not([type="checkbox"], [type="radio"], [type="file"])';
  const edited = new Set();
  document.addEventListener("input", event => event.target.matches?.(FIELD) && edited.add(event.target));

  const isBusy = () => {
    for (const field of edited) if (!field.isConnected || !field.value) edited.delete(field);
    const isAsked = document.querySelector('[role="dialog"]');
    return edited.size || document.activeElement?.matches(FIELD) || isAsked || !getSelection().isCollapsed;
  };

  let pressedAt = 0;
  setInterval(() => {
    const button = document.querySelector(".st-key-update-page button");
    if (!button) pressedAt = 0;
    // A second press would start the drawing afresh, so it waits for a slow one.
    if (!button || isBusy() || pressedAt + 5000 > Date.now()) return;
    pressedAt = Date.now();
    button.click();
  }, 100);
}
