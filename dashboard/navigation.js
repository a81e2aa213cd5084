// Follows the dashboard's own links without a reload, which would be slow.
if (!window.floorcallNavigation) {
  window.floorcallNavigation = true;

  const follow = (address, keepPlace) => {
    if (new URL(address, location.href).href === location.href) return;
    // Streamlit draws whatever page the address names when the history moves.
    history.pushState({}, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
    if (!keepPlace) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  };

  document.addEventListener("click", event => {
    if (event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const clicked = event.composedPath()[0];
    if (clicked.closest?.('[data-testid="stSidebarNavLink"]')) {
      setTimeout(() => document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click());
      return;
    }
    const link = clicked.closest?.("a, summary, [data-href]");
    const address = link?.getAttribute("href") ?? link?.dataset.href ?? "";
    const selectingText = link?.dataset.href && !getSelection().isCollapsed;
    if (selectingText || !(address.startsWith("./") || address.startsWith("?"))) return;
    event.preventDefault();
    follow(address, address.startsWith("?"));
  });
}
