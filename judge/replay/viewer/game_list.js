// The match's games, sorted and filtered. Results are those of one bot, the focus.
"use strict";

class GameList {
  constructor(match, games, open) {
    Object.assign(this, { match, games, open, focus: 0, descending: false });
    this.filters = {
      All: () => true,
      Losses: (game) => this.result(game) === "loss",
      Faults: (game) => Boolean(game.fault),
      "Near timeout": (game) => game.nearTimeout,
    };
    this.columns = {
      "#": (game) => game.index,
      Result: (game) => this.margin(game),
      Moves: (game) => game.frames.length - 1,
      Time: (game) => game.closestCall ?? slowestMove(game),
    };
    this.filter = "All";
    this.order = "#";

    const focus = byId("focus");
    refill(
      focus,
      match.bots.map((bot, value) => html("option", { value }, bot.name)),
    );
    focus.addEventListener("change", () => this.change({ focus: Number(focus.value) }));
    this.sayWhatIsLeftOut();
    this.change({});
  }

  result(game) {
    return game.results[game.seats.indexOf(this.focus)] ?? "";
  }

  /** Losses come first, the heaviest at the top. A fault can lose a game with the higher points. */
  margin(game) {
    const points = game.frames.at(-1).points;
    const own = points[game.seats.indexOf(this.focus)] ?? 0;
    const best = Math.max(...points.filter((_, seat) => game.seats[seat] !== this.focus));
    return ["loss", "draw", "win", ""].indexOf(this.result(game)) + Math.atan(own - best) / Math.PI;
  }

  sayWhatIsLeftOut() {
    const { totals, bots } = this.match;
    if (this.games.length === totals.games) return;
    const missing = (total, filter) =>
      grouped(total - this.games.filter(this.filters[filter]).length);
    byId("left-out").hidden = false;
    refill(
      byId("left-out"),
      `To open quickly, this page holds ${grouped(this.games.length)} of ${grouped(totals.games)} games. `,
      `Left out: ${missing(totals.games, "All")}, of which ${missing(totals.faults, "Faults")} with a `,
      `fault, ${missing(totals.nearTimeouts, "Near timeout")} near a timeout and `,
      `${missing(bots[0].loss, "Losses")} lost by ${bots[0].name}. To see one, add `,
      html("code", {}, "--game I"),
      ".",
    );
  }

  change(settings) {
    Object.assign(this, settings);
    const key = this.columns[this.order];
    const sign = this.descending ? -1 : 1;
    this.shown = this.games
      .filter(this.filters[this.filter])
      .sort((one, other) => sign * (key(one) - key(other)) || one.index - other.index);
    this.rows = new Map(this.shown.map((game) => [game, this.row(game)]));
    refill(
      byId("filters"),
      Object.keys(this.filters).map((name) => this.filterButton(name)),
    );
    refill(
      byId("columns"),
      Object.keys(this.columns).map((name) => this.heading(name)),
    );
    refill(byId("rows"), [...this.rows.values()]);
    byId("no-rows").hidden = this.shown.length > 0;
    this.mark(this.current);
  }

  filterButton(name) {
    const count = this.games.filter(this.filters[name]).length;
    const attributes = { "aria-pressed": name === this.filter, "data-filter": name };
    const button = html("button", attributes, name, " ", html("small", {}, count));
    return onClick(button, () => this.change({ filter: name }));
  }

  heading(name) {
    const sorted = name === this.order;
    const direction = this.descending ? "descending" : "ascending";
    const title = name === "Time" ? "The move that came closest to its deadline" : "";
    const button = html("button", { "data-column": name, title }, name);
    onClick(button, () => this.change({ order: name, descending: sorted && !this.descending }));
    return html("th", { "aria-sort": sorted ? direction : "none" }, button);
  }

  row(game) {
    const result = this.result(game);
    const names = game.seats.map((bot) => this.match.bots[bot].name).join(" · ");
    const time =
      "closestCall" in game
        ? `${Math.round(100 * game.closestCall)}%`
        : timeText(slowestMove(game));
    const points = game.frames
      .at(-1)
      .points.map((number, seat) => [
        seat > 0 && " : ",
        html(game.seats[seat] === this.focus ? "b" : "span", {}, number),
      ]);
    const summary = [
      html("span", { class: `result ${result}`, title: result }, result[0]?.toUpperCase() ?? "–"),
      html("span", {}, points),
      html("small", { title: names }, game.fault && html("em", {}, `${game.fault.kind} `), names),
    ];
    const row = html(
      "tr",
      { "data-game": game.index },
      html("td", {}, game.index),
      html("td", {}, html("div", { class: "summary" }, summary)),
      html("td", {}, game.frames.length - 1),
      html("td", { class: game.nearTimeout ? "warning" : "" }, time),
    );
    return onClick(row, () => this.open(game));
  }

  mark(game) {
    this.rows.get(this.current)?.removeAttribute("aria-current");
    this.current = game;
    const row = this.rows.get(game);
    if (!row) return;
    row.setAttribute("aria-current", "true");
    reveal(row, row.closest(".scroll"), byId("columns").offsetHeight);
  }

  /** Opens the game that is `offset` rows from the present one. */
  step(offset) {
    const game = this.shown[this.shown.indexOf(this.current) + offset];
    if (game) this.open(game);
  }
}

function slowestMove(game) {
  return game.frames.reduce((slowest, frame) => Math.max(slowest, frame.ms ?? 0), 0);
}
