/* Draws what auditor/views/replayer.py worked out. All text goes in through textContent.

   options.step        where to start; by default the address's #step=N, else the first fault, else the deal
   options.link(step)  the address of a step, which is kept in the address bar; by default #step=N
   options.heading     false where the page has a heading of its own
   Returns a function that takes the replayer away again. */
function mountReplayer(element, data, options = {}) {
  const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };
  const last = data.steps.length - 1;
  const link = options.link || (step => new URL(`#step=${step}`, location.href).href);
  const stepInAddress = () => new URLSearchParams(location.hash.slice(1)).get("step");
  let now = 0;
  let timer = null;

  function make(tag, names, ...children) {
    const node = document.createElement(tag);
    node.className = names.split(" ").filter(Boolean).map(name => `rp-${name}`).join(" ");
    node.append(...children.filter(Boolean));
    return node;
  }

  function text(tag, names, words) {
    if (!words) return null;
    const node = make(tag, names);
    node.textContent = words;
    return node;
  }

  function button(names, words, label, press) {
    const node = text("button", names, words);
    node.type = "button";
    node.title = node.ariaLabel = label;
    node.onclick = press;
    return node;
  }

  function card(name, names = "") {
    const [sign, suit] = SUITS[name[1]] || ["?", "unknown"];
    const rank = name[0].replace("T", "10");
    const node = make("span", `card ${suit} ${names}`, text("b", "", rank), text("i", "", `${sign}\ufe0e`));
    node.role = "img";
    node.ariaLabel = `${rank} of ${suit}`;
    return node;
  }

  const split = cards => (cards ? cards.split(" ") : []);
  const blanks = (count, names) => Array.from({ length: Math.max(count, 0) }, () => make("span", `card ${names}`));

  function stateAt(step) {
    const state = { seats: data.seats.map(seat => ({ ...seat })), boards: [], pots: [] };
    for (const change of data.steps.slice(0, step + 1)) {
      for (const [index, seat] of Object.entries(change.seats || {})) Object.assign(state.seats[index], seat);
      state.boards = change.boards || state.boards;
      state.pots = change.pots || state.pots;
    }
    return state;
  }

  function drawSeat(seat, index) {
    const angle = Math.PI / 2 + (2 * Math.PI * index) / data.seats.length;
    const squared = value => Math.sign(value) * Math.abs(value) ** (data.seats.length > 6 ? 0.7 : 0.8);
    const [x, y] = [squared(Math.cos(angle)), squared(Math.sin(angle))];
    const faces = split(seat.cards).map(name => card(name, seat.unseen ? "unseen" : ""));
    const backs = blanks(seat.out || faces.length > 1 ? 0 : data.hole_cards - faces.length, "back");
    const side = Math.abs(y) > 0.6 ? (y > 0 ? "south" : "north") : x > 0 ? "east" : "west";
    const node = make(
      "div",
      `seat ${side} ${seat.out ? "out" : ""} ${data.steps[now].actor === index ? "acting" : ""}`,
      make("div", `hole ${data.hole_cards > 2 ? "many" : ""}`, ...faces, ...backs),
      make(
        "div", "plate",
        text("span", "name", seat.name), text("span", "stack", seat.stack), seat.button && text("span", "dealer", "D"),
        seat.won ? text("span", "did won", seat.won) : text("span", `did ${seat.did}`, seat.did),
      ),
      text("span", "bet", seat.bet),
    );
    node.title = seat.name + (seat.unseen ? " (the table has not seen these cards)" : "");
    node.style.setProperty("--x", x.toFixed(3));
    node.style.setProperty("--y", y.toFixed(3));
    return node;
  }

  function drawMiddle({ boards, pots }) {
    const rows = (boards.length ? boards : [""]).map(split);
    return make(
      "div", "middle",
      ...rows.map(row => make("div", "board", ...row.map(name => card(name)), ...blanks(5 - row.length, "slot"))),
      make("div", "pills", ...pots.map(([title, amount]) => make("span", "pill", text("span", "", title), text("b", "", amount)))),
    );
  }

  function drawPot([title, amount, eligible]) {
    const names = eligible.map(index => data.seats[index].name).join(", ");
    return make("div", "", text("b", "", `${title}: ${amount}`), text("span", "quiet", ` can be won by ${names}`));
  }

  function drawFinding(finding) {
    const column = (title, ...parts) => make("div", "", text("div", "label", title), ...parts);
    const asked = finding.severity === "violation" ? "What was allowed" : "What the rules say";
    return make(
      "section", `panel finding ${finding.severity}`,
      make("div", "title", text("span", "badge", finding.severity), text("b", "", finding.title)),
      text("p", "", `${finding.message} ${finding.advice}`.trim()),
      make(
        "div", "versus",
        column("What happened", text("div", "figure toned", finding.actual), text("div", "quote", finding.quote), text("div", "quiet", finding.where)),
        column(asked, !finding.choices && text("div", "figure", finding.expected), text("div", "choices", finding.choices), text("div", "quiet", finding.rule)),
      ),
    );
  }

  function drawHand(hand) {
    const marks = at => `${hand.own.includes(at) ? "own" : ""} ${hand.kicker === at ? "kicker" : ""}`;
    return make(
      "div", `hand ${hand.wins ? "winner" : ""}`,
      make("div", "who", text("b", "", hand.name), text("span", "quiet", hand.words)),
      make("div", "five", ...split(hand.five).map((name, at) => card(name, marks(at)))),
      text("b", "wins", hand.wins || "–"),
    );
  }

  function drawResult({ pots, paid, note }) {
    const hands = pots.flatMap(pot => pot.prizes).flatMap(prize => prize.hands);
    const row = (tag, cells, names = "") => make("tr", names, ...cells.map(cell => text(tag, "", cell)));
    return make(
      "section", "panel result",
      text("div", "label", "What the rules give"),
      ...pots.map(pot => make(
        "div", "pot",
        text("div", "figure", `${pot.title}: ${pot.amount}`),
        text("div", "quiet", pot.sum),
        make("div", "prizes", ...pot.prizes.map(prize => make("div", "", text("p", "", prize.say), ...prize.hands.map(drawHand)))),
      )),
      hands.length && text("p", "quiet", `Raised cards are the player's own.${hands.some(hand => hand.kicker !== null) ? " The ringed cards decide." : ""}`),
      text("p", "", note),
      paid.length && make(
        "table", "paid",
        row("th", ["Player", "The log paid", "The rules give"]),
        ...paid.map(cells => row("td", cells, cells[1] === cells[2] ? "" : "violation toned")),
      ),
    );
  }

  const stage = make("div", `stage ${data.seats.length > 6 ? "crowded" : ""}`);
  const caption = make("div", "caption");
  const pots = make("div", "pots");
  const panels = make("div", "panels");
  const counter = make("span", "quiet counter");
  const slider = Object.assign(make("input", "slider"), { type: "range", max: last, ariaLabel: "Step" });
  const play = button("play", "Play", "Play or pause (space)", toggle);
  const back = button("", "‹", "Previous step (left arrow)", () => jump(now - 1));
  const forward = button("", "›", "Next step (right arrow)", () => jump(now + 1));
  const share = Object.assign(text("a", "share", "Link to this step"), { onclick: copyLink });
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
    options.heading !== false && make("div", "heading", text("h2", "", data.title), text("span", "quiet", data.about)),
    make(
      "div", "flags",
      text("span", `badge ${data.verdict}`, data.verdict_words),
      ...data.findings.map(each => button(`flag ${each.severity}`, `${each.title} ›`, `Go to: ${each.title}`, () => jump(each.step))),
    ),
    make(
      "div", "layout",
      make(
        "div", "left", stage, caption,
        make("div", "controls", back, play, forward, slider, counter),
        make("div", "streets", ...streets),
      ),
      make("div", "below", pots, panels),
      make(
        "div", "right", text("div", "quiet file", data.file), log,
        make("div", "foot", text("span", "quiet keys", "← → step · Shift+← → street · Space play"), share),
      ),
    ),
  );

  function draw(step) {
    now = Math.min(Math.max(step, 0), last);
    const state = stateAt(now);
    const [first, final] = data.steps[now].lines;
    const settled = now >= data.first_award;
    stage.replaceChildren(make("div", "felt"), drawMiddle(state), ...state.seats.map(drawSeat));
    caption.textContent = data.steps[now].say;
    counter.textContent = `${now} / ${last}`;
    slider.value = now;
    share.href = link(now);
    share.textContent = "Link to this step";
    back.ariaDisabled = now === 0;
    forward.ariaDisabled = now === last;
    const street = data.streets.findLastIndex(([, start]) => start <= now);
    streets.forEach((node, index) => { node.ariaPressed = index === street; });
    pots.replaceChildren(...(settled ? [] : state.pots.map(drawPot)));
    const findings = data.findings.filter(each => each.step === now || now === last);
    panels.replaceChildren(...findings.map(drawFinding), ...(settled ? [drawResult(data.result)] : []));
    lines.forEach((node, at) => {
      node.ariaCurrent = first <= at && at <= final ? "step" : null;
      node.classList.toggle("rp-later", at > final);
    });
    if (lines[first]) log.scrollTop = lines[first].offsetTop - log.clientHeight / 2;
  }

  function go(step) {
    draw(step);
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
    const say = words => () => { share.textContent = words; };
    const copied = navigator.clipboard ? navigator.clipboard.writeText(share.href) : Promise.reject();
    go(now);
    copied.then(say("Link copied"), say("The link is in the address bar"));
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
    if (event.key === " ") toggle();
    else if (wanted !== undefined) jump(wanted);
    else return;
    event.preventDefault();
  }

  const onAddress = () => stepInAddress() && draw(parseInt(stepInAddress(), 10) || 0);
  const fault = data.findings.find(each => each.severity === "violation");
  element.replaceChildren(root);
  draw(parseInt(options.step ?? stepInAddress() ?? fault?.step, 10) || 0);
  document.addEventListener("keydown", onKey);
  window.addEventListener("hashchange", onAddress);
  return () => {
    pause();
    document.removeEventListener("keydown", onKey);
    window.removeEventListener("hashchange", onAddress);
    root.remove();
  };
}
