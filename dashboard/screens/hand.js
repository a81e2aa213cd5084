/* The step is read from the address in the browser, so stepping never calls the server and a redraw keeps the place. */
export default function ({ parentElement, setTriggerValue, data: { hand, trail, players, evidence, sharing, mayDispute } }) {
  function link(step) {
    const address = new URL(location.href);
    address.search = new URLSearchParams({ hand: hand.key, step });
    return address.href;
  }

  function download(step) {
    const page = evidence.page.replace('<div id="replayer">', `<div id="replayer" data-step="${step}">`);
    const href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
    Object.assign(document.createElement("a"), { href, download: evidence.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  const asked = new URLSearchParams(location.search);
  const step = asked.get("hand") === hand.key ? asked.get("step") : null;
  const dispute = mayDispute && (step => setTriggerValue("dispute", step));
  const holder = parentElement.querySelector("#holder");
  holder.unmount?.();
  holder.unmount = mountReplayer(holder, hand, { step, link, sharing, trail, download, dispute, player: account => players[account] });
  return () => holder.unmount();
}
