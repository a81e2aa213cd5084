/* The replayer's smallest parts. All text goes in through textContent. */
const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };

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

function anchor(names, words, address) {
  const node = text("a", names, words);
  if (node && address) node.href = address;
  return node;
}

/* Keeps room for the largest of the things that will be drawn there, so that the buttons below never move. */
function steady(node, ...toCome) {
  return make("div", "steady", node, ...toCome.map(each => make("div", "ghost", each)));
}
