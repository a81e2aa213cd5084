// Runs in every page of a test, before the page's own scripts.
(() => {
  // Nothing moves, since every frame is drawn by the processor.
  const still = new CSSStyleSheet();
  still.replaceSync("*, ::before, ::after { animation-duration: 0s !important; transition: none !important }");
  document.adoptedStyleSheets.push(still);

  const DOUBLE_CLICK = 550; // milliseconds
  const wait = milliseconds => new Promise(done => setTimeout(done, milliseconds));
  let clickedAt = -Infinity;
  let heardAt = Infinity; // until the last message has an answer

  addEventListener("click", event => (clickedAt = event.timeStamp), true);
  const hear = () => (heardAt = performance.now());
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    device.sent++;
    heardAt = Infinity;
    this.addEventListener("message", hear);
    send.call(this, message);
  };

  window.device = {
    sent: 0,

    /* Until a click would no longer be the second half of a double click. */
    pause: () => wait(Math.max(clickedAt + DOUBLE_CLICK - performance.now(), 0)),

    /* A very short run is over before the page shows that it began. So: the server answered, and has fallen silent. */
    async answered(sentBefore) {
      const app = document.querySelector("[data-test-script-state]");
      for (let looks = 0, calm = 0; calm < 4; looks++) {
        if (looks > 1500) throw new Error("the page was not drawn again");
        const since = performance.now();
        await wait(40);
        const isOver = device.sent > sentBefore && heardAt < since && app.dataset.testScriptState === "notRunning";
        calm = isOver ? calm + 1 : 0;
      }
    },
  };
})();
