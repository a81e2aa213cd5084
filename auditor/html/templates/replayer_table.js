/* The replayer's table. Seats, bets, boards and pots all lie in the flow of its rows, so none can cover another. */
const MIDDLE = "middle";
const UNKNOWN_CARD = "??";
const MOST_SEATS_LENGTHWAYS = 10;

/* Both seatings give the table's rows from the top. A place is MIDDLE, or a seat's index and its side.
   Seats go clockwise, and the first is at the bottom. */
function seatLengthways(count) {
  const waiting = [...Array(count).keys()];
  const take = (number, side) => waiting.splice(0, number).map(index => ({ index, side }));
  const atEachEnd = count > 3 ? 1 : 0;
  const along = count - 2 * atEachEnd;
  const south = take(Math.floor(along / 2), "south").reverse();
  const west = take(atEachEnd, "west");
  const north = take(Math.ceil(along / 2), "north");
  return [north, [...west, MIDDLE, ...take(atEachEnd, "east")], south];
}

function seatUpright(count) {
  const pairs = [];
  for (let index = 1; index < count / 2; index++) {
    pairs.unshift([{ index, side: "west" }, { index: count - index, side: "east" }]);
  }
  const above = Math.ceil(pairs.length / 2);
  const north = count % 2 ? [] : [[{ index: count / 2, side: "north" }]];
  return [...north, ...pairs.slice(0, above), [MIDDLE], ...pairs.slice(above), [{ index: 0, side: "south" }]];
}

function drawTable(data, state, { narrow, playerAddress }) {
  const count = data.seats.length;
  const upright = narrow || count > MOST_SEATS_LENGTHWAYS;
  const rows = !count ? [[MIDDLE]] : upright ? seatUpright(count) : seatLengthways(count);
  const drawPlace = place => (place === MIDDLE ? drawMiddle(data, state) : drawSeat(data, state, place, playerAddress));
  const seen = data.steps.flatMap(step => Object.values(step.seats || {})).map(seat => split(seat.cards).length);
  const held = Math.max(data.hole_cards, ...seen);
  const hands = held > 4 ? "long-hands" : held > 2 ? "middling-hands" : "";
  return make(
    "div", `table ${upright ? "upright" : "lengthways"} ${hands} ${data.face_up.length ? "stud" : ""}`,
    make("div", "felt"),
    ...rows.map(row => make("div", "row", ...row.map(drawPlace))),
  );
}

function tableCard(name, { winning }, names = "") {
  const part = winning.includes(name) ? "plays" : "idle";
  return card(name, `${names} ${winning.length ? part : ""}`);
}

function drawSeat(data, state, { index, side }, playerAddress) {
  const seat = state.seats[index];
  const faces = split(seat.cards).map((name, at) => {
    if (name === UNKNOWN_CARD) return !seat.out && make("span", "card back");
    return tableCard(name, state, data.face_up.includes(at) ? "up" : seat.unseen ? "unseen" : "");
  });
  const backs = blanks(seat.out || faces.length > 1 ? 0 : data.first_cards - faces.length, "back");
  const chance = new Map(state.chances[0]?.[1]).get(index);
  const chips = (kind, amount = "") => text("span", `${kind} ${amount.length > 7 ? "large" : ""}`, amount);
  const node = make(
    "div", `seat ${side} ${seat.out ? "out" : ""} ${state.actor === index ? "acting" : ""}`,
    make("div", "hole", ...faces, ...backs),
    make(
      "div", "plate",
      make("div", "player", seat.button && text("span", "dealer", "D"), anchor("name", seat.name, playerAddress?.(seat.account))),
      text("span", "stack", seat.stack),
      make("div", "status", text("span", "drew", seat.drew), text("span", `did did-${seat.did}`, seat.did), text("span", "chance", chance)),
    ),
    make("div", "chips", chips("bet", seat.bet), chips("won", seat.won)),
  );
  node.title = seat.name + (seat.unseen ? " (the table has not seen the grey cards)" : "");
  node.dataset.seat = index;
  return node;
}

function drawMiddle(data, state) {
  const longest = lists => lists.reduce((most, each) => (each.length > most.length ? each : most));
  const mostBoards = longest(data.steps.map(step => step.boards || [""]));
  const mostPots = longest(data.steps.map(step => step.pots || []));
  const board = (cards, index, all) => make(
    "div", "board",
    all.length > 1 && text("span", "run", `${index + 1}`),
    ...cards.map(name => tableCard(name, state)),
    ...blanks(data.board_cards - cards.length, "slot"),
  );
  const pill = ([title, amount]) => make("span", "pill", text("span", "", `${title}:`), text("b", "", amount));
  const middle = (boards, pots) => make(
    "div", `middle ${mostBoards.length > 1 ? "runs" : ""}`,
    ...boards.map(split).map(board),
    make("div", "pills", ...pots.map(pill)),
  );
  return steady(middle(state.boards, state.pots), middle(mostBoards.map(() => ""), mostPots));
}

/* Slides what a step pays from the pots to its winner. */
function pushWinnings(table, step) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const from = table.querySelector(".rp-pills").getBoundingClientRect();
  for (const [index, change] of Object.entries(step.seats || {})) {
    if (!change.won) continue;
    const chips = table.querySelector(`[data-seat="${index}"] .rp-won`);
    const to = chips.getBoundingClientRect();
    const across = from.x + from.width / 2 - (to.x + to.width / 2);
    chips.animate({ translate: [`${across}px ${from.y - to.y}px`, "0 0"] }, { duration: 500, easing: "ease-out" });
  }
}
