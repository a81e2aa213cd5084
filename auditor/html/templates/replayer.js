/* Plays what auditor/views/replayer.py worked out.

   options.step             where to start if the address has no #step=N; by default the first fault, else the deal
   options.link(step)       the address of a step, which is kept in the address bar; by default #step=N
   options.sharing          the hand's `address` for others, whether it opens `onlyHere`, and whether it `invites` them
   options.trail            where the hand is one of many: the addresses `previous` and `next`, and the links `above`
   options.player(account)  the address of a player's page
   options.download(step)   saves the evidence
   options.dispute(step)    opens the form for a dispute
   Returns a function that takes the replayer away again. */
function mountReplayer(element, data, options = {}) {
  const last = data.steps.length - 1;
  const link = options.link || (step => new URL(`#step=${step}`, location.href).href);
  const stepInAddress = () => new URLSearchParams(location.hash.slice(1)).get("step");
  const NARROW = 520; // pixels, below which the table stands upright
  let narrow = false;
  let now = 0;
  let timer = null;

  function stateAt(step) {
    const state = { seats: data.seats.map(seat => ({ ...seat })), boards: [""], pots: [], chances: [] };
    for (const change of data.steps.slice(0, step + 1)) {
      for (const [index, seat] of Object.entries(change.seats || {})) Object.assign(state.seats[index], seat);
      state.boards = change.boards || state.boards;
      state.pots = change.pots || state.pots;
      state.chances = change.chances || state.chances;
    }
    return { ...state, actor: data.steps[step].actor, winning: data.steps[step].winning || [] };
  }

  function drawTrail({ above, previous, next }) {
    const hands = make("nav", "", anchor("previous", "‹ Previous hand", previous), anchor("next", "Next hand ›", next));
    const node = make("div", "trail", make("div", "above", ...above.map(([words, to]) => anchor("", words, to))), hands);
    Object.assign(hands, { ariaLabel: "Hands", title: "Or press P and N" });
    node.onclick = pause; // or the next step would put this hand back in the address bar
    return node;
  }

  const stage = make("div", "stage");
  const caption = make("div", "caption");
  const pots = make("div", "pots");
  const panels = make("div", "panels");
  const counter = make("span", "quiet counter");
  const slider = Object.assign(make("input", "slider"), { type: "range", max: last, ariaLabel: "Step" });
  const play = button("play", "Play", "Play or pause (space)", toggle);
  const back = button("", "‹", "Previous step (left arrow)", () => jump(now - 1));
  const forward = button("", "›", "Next step (right arrow)", () => jump(now + 1));
  const share = Object.assign(text("a", "share", "Link to this step"), { onclick: copyLink });
  const aboutLink = Object.assign(make("div", "about-link"), { role: "status" });
  const saves = "One file that opens at this step in any browser. It leaves out cards that were never shown.";
  const download = options.download && text("button", "download", "Download the replay and evidence");
  if (download) Object.assign(download, { type: "button", title: saves, onclick: () => options.download(now) });
  const dispute = options.dispute && button("dispute", "Dispute this step", "Dispute this step", () => {
    jump(now);
    options.dispute(now);
  });
  const aliases = data.seats.filter(seat => seat.logged_as).map(seat => `${seat.name} is “${seat.logged_as}”`);
  const streets = data.streets.map(([name, step]) => button("", name, name, () => jump(step)));
  const lines = data.lines.map(([number, words], at) => {
    const finding = data.findings.find(each => each.at === at);
    const node = make("div", `line ${finding ? `flagged ${finding.severity}` : ""}`, text("span", "", `${number}`), text("span", "", words));
    node.onclick = () => getSelection().isCollapsed && jump(data.steps.findIndex(step => step.lines[1] >= at));
    return node;
  });
  const log = Object.assign(make("div", "log", ...lines), { tabIndex: 0, role: "region", ariaLabel: "The log's own lines" });
  caption.ariaLive = "polite";
  slider.oninput = () => jump(Number(slider.value));

  const root = make(
    "div", "replayer",
    options.trail && drawTrail(options.trail),
    make("div", "heading", text("h2", "", data.title), text("span", "quiet", data.about)),
    make(
      "div", "flags",
      text("span", `badge ${data.verdict}`, data.verdict_words),
      ...data.findings.map(each => button(`flag ${each.severity}`, `${each.title} ›`, `Go to: ${each.title}`, () => jump(each.step))),
    ),
    make(
      "div", "layout",
      make(
        "div", "left", stage,
        make("div", "saying", steady(caption, ...data.steps.map(step => step.say))),
        make("div", "controls", back, play, forward, slider, counter),
        make("div", "streets", ...streets),
        dispute,
      ),
      make("div", "below", pots, panels),
      make(
        "div", "right", text("div", "quiet file", data.file), log,
        aliases.length && text("div", "quiet aliases", `In the log, ${aliases.join(", ")}.`),
        make("div", "foot", text("span", "quiet keys", "← → step · Shift+← → street · Space play"), share),
        aboutLink, download,
      ),
    ),
  );

  function draw(step) {
    now = Math.min(Math.max(step, 0), last);
    const state = stateAt(now);
    const [first, final] = data.steps[now].lines;
    const settled = now >= data.first_award;
    stage.replaceChildren(drawTable(data, state, { narrow, playerAddress: options.player }));
    caption.textContent = data.steps[now].say;
    counter.textContent = `${now} / ${last}`;
    slider.value = now;
    share.href = options.sharing ? `${options.sharing.address}&step=${now}` : link(now);
    aboutLink.replaceChildren();
    share.textContent = "Link to this step";
    back.ariaDisabled = now === 0;
    forward.ariaDisabled = now === last;
    const street = data.streets.findLastIndex(([, start]) => start <= now);
    streets.forEach((node, index) => { node.ariaPressed = index === street; });
    pots.replaceChildren(...(settled ? [] : drawPots(state)));
    const findings = data.findings.filter(each => each.step === now || now === last);
    panels.replaceChildren(...findings.map(drawFinding), ...(settled ? [drawResult(data.result)] : []));
    lines.forEach((node, at) => {
      node.ariaCurrent = first <= at && at <= final ? "step" : null;
      node.classList.toggle("rp-later", at > final);
    });
    if (lines[first]) log.scrollTop = lines[first].offsetTop - log.clientHeight / 2;
  }

  function go(step) {
    const before = now;
    draw(step);
    if (now === before + 1) pushWinnings(stage, data.steps[now]);
    try {
      history.replaceState(history.state, "", link(now));
    } catch {
      // Browsers limit how often the address may change, and the link below the log is still right.
    }
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  function jump(step) {
    pause();
    go(step);
  }

  function toggle() {
    if (timer) return pause();
    play.textContent = "Pause";
    timer = setInterval(advance, 1100);
    if (now === last) go(0);
    else advance();
  }

  function advance() {
    go(now + 1);
    if (now === last || data.findings.some(each => each.step === now && each.severity === "violation")) pause();
  }

  function copyLink(event) {
    event.preventDefault();
    const { onlyHere, invites } = options.sharing || {};
    const copied = navigator.clipboard ? navigator.clipboard.writeText(share.href) : Promise.reject();
    jump(now);
    if (onlyHere) {
      aboutLink.append("Only this computer can open this link.");
      if (download) aboutLink.append(" To show someone else, send them the file below.");
      download?.focus();
    } else if (share.protocol === "file:") {
      aboutLink.append(`Only this computer can open this link. Send the file, and name step ${now}.`);
    } else if (invites) {
      aboutLink.append("This link holds the league's invitation, so send it only to the players.");
    }
    // Browsers give no clipboard to a page on plain HTTP, as on a home network.
    const showToCopy = () => {
      const field = Object.assign(make("input", ""), { value: share.href, readOnly: true, ariaLabel: "The link, to copy" });
      aboutLink.append(field);
      if (!onlyHere) field.select();
    };
    copied.then(() => { share.textContent = "Link copied"; }, showToCopy);
  }

  function onKey(event) {
    const target = event.composedPath()[0];
    const inside = root.contains(target);
    const typing = !inside && target.closest?.("input, textarea, select, [contenteditable], [role=tab], [role=grid], [role=dialog]");
    const pressing = event.key === " " && !streets.includes(target) && target.closest?.("button, summary");
    if (typing || pressing || event.ctrlKey || event.metaKey || event.altKey || !root.isConnected) return;
    const starts = data.streets.map(([, start]) => start);
    const wanted = {
      ArrowRight: event.shiftKey ? starts.find(start => start > now) ?? last : now + 1,
      ArrowLeft: event.shiftKey ? starts.findLast(start => start < now) ?? 0 : now - 1,
      Home: 0,
      End: last,
    }[event.key];
    const otherHand = { p: ".rp-previous", n: ".rp-next" }[event.key.toLowerCase()];
    if (event.key === " ") toggle();
    else if (otherHand) root.querySelector(otherHand)?.click();
    else if (wanted !== undefined) jump(wanted);
    else return;
    event.preventDefault();
  }

  function fit() {
    if (narrow === stage.clientWidth < NARROW) return;
    narrow = !narrow;
    draw(now);
  }

  const resizing = new ResizeObserver(() => requestAnimationFrame(fit));
  const onAddress = () => stepInAddress() && draw(parseInt(stepInAddress(), 10) || 0);
  const fault = data.findings.find(each => each.severity === "violation");
  element.replaceChildren(root);
  narrow = stage.clientWidth < NARROW;
  draw(parseInt(stepInAddress() ?? options.step ?? fault?.step, 10) || 0);
  resizing.observe(stage);
  document.addEventListener("keydown", onKey);
  window.addEventListener("hashchange", onAddress);
  return () => {
    pause();
    resizing.disconnect();
    document.removeEventListener("keydown", onKey);
    window.removeEventListener("hashchange", onAddress);
    root.remove();
  };
}
