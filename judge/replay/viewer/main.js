// Which game and move are shown, and the controls that change them.
"use strict";

const PAUSE_MS = 320; // Between one move's animation and the next move, in autoplay.
const LONG_STEP = 10;
const ADDRESS_DELAY_MS = 250; // Browsers limit how often the address may change.
const COPIED_MS = 1200;

class Viewer {
  constructor(match, games) {
    Object.assign(this, { match, games, playing: false, viewer: match.viewer ?? null });
    this.board = boards[match.game] ?? plainBoard(match.game);
    this.list = new GameList(match, games, (game) => this.open(game));
    showHeader(match, this.board.title);
    this.offerSeatViews();
    this.connectControls();
    this.followAddress();
  }

  get lastPly() {
    return this.game.frames.length - 1;
  }

  get speed() {
    return Number(byId("speed").value);
  }

  /** What another bot said could give its hand away. */
  mayRead = (seat) => this.viewer === null || this.viewer === seat;

  goTo = (ply) => {
    this.playing = false;
    this.show(ply, ply === this.ply + 1);
  };

  open(game, ply = 0) {
    Object.assign(this, { game, playing: false });
    this.graphs = makeGraphs(this.match, game, this.mayRead, this.goTo);
    refill(
      byId("graphs"),
      this.graphs.map((graph) => graph.element),
    );
    listMoves(game, this.goTo);
    this.list.mark(game);
    byId("slider").max = this.lastPly;
    byId("swing").disabled = game.swing === 0;
    this.show(ply, false);
  }

  show(wanted, animate) {
    const { match, game } = this;
    const ply = Math.max(0, Math.min(this.lastPly, wanted));
    this.ply = ply;
    this.playing &&= ply < this.lastPly;
    const animationMs = this.drawBoard(animate && ply === wanted);
    showSeats(match, game, ply);
    showStatus(game, ply);
    showDetails(match, game, ply, this.mayRead);
    markMove(ply);
    for (const graph of this.graphs) graph.show(ply);
    byId("slider").value = ply;
    byId("slider").style.setProperty("--done", `${(100 * ply) / (this.lastPly || 1)}%`);
    byId("position").value = positionRequest(match, game, ply);
    byId("play").setAttribute("aria-pressed", this.playing);

    clearTimeout(this.timer);
    this.timer = this.playing
      ? setTimeout(() => this.show(ply + 1, true), (animationMs + PAUSE_MS) / this.speed)
      : setTimeout(
          () => history.replaceState(null, "", `#game=${game.index}&move=${ply}`),
          ADDRESS_DELAY_MS,
        );
  }

  /** Returns how long its animation lasts at normal speed. */
  drawBoard(animate) {
    const { game, ply } = this;
    const seen = (frame) => (this.viewer === null ? frame.view : frame.seatViews[this.viewer]);
    const frame = game.frames[ply];
    const earlier = seen(game.frames[Math.max(0, ply - 1)]);
    refill(byId("board"), this.board.draw({ game, ply, frame, view: seen(frame), earlier }));

    const animations = byId("board").getAnimations({ subtree: true });
    const moving = animate && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const animation of animations) {
      animation.playbackRate = this.speed;
      if (!moving) animation.finish();
    }
    return Math.max(
      0,
      ...animations.map((animation) => animation.effect.getComputedTiming().endTime),
    );
  }

  togglePlay() {
    this.playing = !this.playing;
    if (!this.playing) this.show(this.ply, false);
    else if (this.ply === this.lastPly) this.show(0, false);
    else this.show(this.ply + 1, true);
  }

  jumpToSwing() {
    this.playing = false;
    if (this.game.swing > 0) this.show(this.game.swing, true);
  }

  /** Where the clipboard is refused, the text is left selected for the user to copy. */
  async copyPosition() {
    const button = byId("copy");
    try {
      await navigator.clipboard.writeText(byId("position").value);
      button.classList.add("done");
      setTimeout(() => button.classList.remove("done"), COPIED_MS);
    } catch {
      byId("request").open = true;
      byId("position").select();
    }
  }

  offerSeatViews() {
    const views = this.games[0].frames[0].seatViews ?? [];
    const menu = byId("viewer");
    menu.hidden = views.length === 0;
    menu.append(...views.map((_, value) => html("option", { value }, `As seat ${value}`)));
    menu.value = this.viewer ?? "";
    menu.addEventListener("change", () => this.chooseView(menu.selectedIndex));
  }

  chooseView(option) {
    const menu = byId("viewer");
    menu.selectedIndex = option % menu.length;
    this.viewer = menu.value === "" ? null : Number(menu.value);
    this.open(this.game, this.ply);
  }

  /** An address that ends in #game=3&move=20 opens there. */
  followAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const index = Number(address.get("game") ?? this.match.firstGame);
    const game = this.games.find((other) => other.index === index);
    this.open(game ?? this.games[0], (game && parseInt(address.get("move"), 10)) || 0);
  }

  connectControls() {
    const buttons = {
      first: () => this.goTo(0),
      back: () => this.goTo(this.ply - 1),
      play: () => this.togglePlay(),
      forward: () => this.goTo(this.ply + 1),
      last: () => this.goTo(this.lastPly),
      swing: () => this.jumpToSwing(),
      copy: () => this.copyPosition(),
    };
    for (const [id, action] of Object.entries(buttons)) onClick(byId(id), action);
    byId("slider").addEventListener("input", (event) => this.goTo(Number(event.target.value)));
    addEventListener("hashchange", () => this.followAddress());
    connectKeys({
      Home: buttons.first,
      ArrowLeft: buttons.back,
      " ": buttons.play,
      ArrowRight: buttons.forward,
      End: buttons.last,
      s: buttons.swing,
      c: buttons.copy,
      v: () => this.chooseView(byId("viewer").selectedIndex + 1),
      PageUp: () => this.goTo(this.ply - LONG_STEP),
      PageDown: () => this.goTo(this.ply + LONG_STEP),
      ArrowUp: () => this.list.step(-1),
      ArrowDown: () => this.list.step(1),
    });
  }
}

/** A control that has the focus keeps the keys that it needs; one used by mouse gives it up. */
function connectKeys(actions) {
  addEventListener("keydown", (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const owners = event.key === " " ? "select, textarea, button, summary" : "select, textarea";
    if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target.matches(owners))
      return;
    event.preventDefault();
    action();
  });
  addEventListener("click", (event) => event.detail > 0 && event.target.closest("button")?.blur());
  addEventListener(
    "change",
    (event) => event.target.matches("select:hover") && event.target.blur(),
  );
}

const readData = (id) => JSON.parse(byId(id).textContent);
new Viewer(
  readData("match-data"),
  readData("games-data").sort((one, other) => one.index - other.index),
);
