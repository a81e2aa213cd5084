/* What the replayer says below the table: the pots, the chances, the findings and the result. */
function drawPots({ pots, chances, seats }) {
  const line = (title, words) => make("div", "", text("b", "", title), text("span", "quiet", ` ${words}`));
  if (!chances.length) {
    const names = eligible => eligible.map(index => seats[index].name).join(", ");
    const open = pots.filter(([, , eligible]) => eligible.length);
    return open.map(([title, amount, eligible]) => line(`${title}: ${amount}`, `can be won by ${names(eligible)}`));
  }
  const listed = shares => shares.map(([index, share]) => `${seats[index].name} ${share}`).join(" · ");
  return [
    ...chances.map(([title, shares]) => line(chances.length > 1 ? `${title}, chances:` : "Chances:", listed(shares))),
    text("div", "quiet", "A split counts as part of a win. Chances are estimated before the flop, and exact from then on."),
  ];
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
  const key = [
    hands.some(hand => hand.own.length) && "Raised cards are the player's own.",
    hands.some(hand => hand.kicker !== null) && "The ringed cards decide.",
  ];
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
    text("p", "quiet", key.filter(Boolean).join(" ")),
    text("p", "", note),
    paid.length && make(
      "table", "paid",
      row("th", ["Player", "The log paid", "The rules give"]),
      ...paid.map(cells => row("td", cells, cells[1] === cells[2] ? "" : "violation toned")),
    ),
  );
}
