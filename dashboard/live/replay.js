/* As on the Replayer page, the step is kept in the address, so stepping never calls the server. */
export default function ({ parentElement, data: { hand, sharing } }) {
  function link(step) {
    const address = new URL(location.href);
    address.searchParams.set("step", step);
    return address.href;
  }

  const step = new URLSearchParams(location.search).get("step");
  const holder = parentElement.querySelector("#holder");
  const isSentToStep = step !== null && !holder.unmount;
  holder.unmount?.();
  holder.unmount = mountReplayer(holder, hand, { step, link, sharing });
  // The answer above it would leave the buttons below a phone's screen.
  const showButtons = () => holder.querySelector(".rp-streets")?.scrollIntoView({ block: "nearest" });
  if (isSentToStep) requestAnimationFrame(showButtons);
  return () => holder.unmount();
}
