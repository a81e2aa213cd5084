/* Shows the hand that the address names, as #game=CODE&hand=CODE&step=N. A game's file calls showGame. */
const games = new Map();
const part = id => document.getElementById(id);
const wanted = name => new URLSearchParams(location.hash.slice(1)).get(name) || "";
let shown = null;
let unmount = () => {};

function showGame(game, hands) {
  games.set(game.code, { ...game, hands });
  route();
}

function clear(words) {
  unmount();
  shown = null;
  part("rulings").replaceChildren();
  part("replayer").textContent = words;
}

function route() {
  const missing = () => clear("This hand is not on the site. You can look for it under Nights.");
  const game = games.get(wanted("game"));
  if (!game) {
    if (!/^[0-9a-f]+$/.test(wanted("game"))) return missing();
    clear("Loading the hands…");
    const script = Object.assign(document.createElement("script"), { src: `game-${wanted("game")}.js`, onerror: missing });
    return document.head.append(script);
  }
  const at = game.hands.findIndex(hand => hand.code === wanted("hand"));
  if (at < 0) return missing();
  const hand = game.hands[at];
  if (hand === shown) return;
  clear("");
  shown = hand;
  const address = each => each && `#game=${game.code}&hand=${each.code}`;
  part("rulings").append(
    ...hand.rulings.map(text => Object.assign(document.createElement("p"), { className: "ruling", textContent: `Ruling ${text}` })),
  );
  document.title = `${hand.title} · ${game.night}`;
  unmount = mountReplayer(part("replayer"), hand, {
    link: step => new URL(`${address(hand)}&step=${step}`, location.href).href,
    player: account => game.players[account],
    trail: {
      above: [[game.night, game.link], ["All hands of this game", `${game.link}#hands`]],
      previous: address(game.hands[at - 1]),
      next: address(game.hands[at + 1]),
    },
  });
}

window.addEventListener("hashchange", route);
route();
