// The words around the board.
"use strict";

const MOST_STANDINGS = 4;

const seatName = (match, game, seat) => match.bots[game.seats[seat]].name;

function showHeader(match, title) {
  const names = match.bots.map((bot) => bot.name);
  document.title = `${names.length > 3 ? match.file : names.join(" v ")} · ${title}`;
  refill(byId("title"), title);
  const facts = [match.file, counted(match.totals.games, "game"), match.limits];
  refill(byId("subtitle"), facts.filter(Boolean).join(" · "));

  const score = (bot) => bot.win + bot.draw / 2;
  const leaders = [...match.bots].sort((one, other) => score(other) - score(one));
  const standing = (bot) =>
    html(
      "li",
      {},
      html("b", { title: bot.name }, bot.name),
      ["win", "draw", "loss"].map((result) =>
        html(
          "span",
          { class: result, title: result },
          grouped(bot[result]),
          html("small", {}, result[0]),
        ),
      ),
    );
  refill(byId("standings"), leaders.slice(0, MOST_STANDINGS).map(standing));
}

function showSeats(match, game, ply) {
  const frame = game.frames[ply];
  const over = ply === game.frames.length - 1;
  const card = (seat) => {
    const active = over ? game.results[seat] === "win" : frame.next === seat;
    const name = seatName(match, game, seat);
    const state = over ? game.results[seat] : active && "to move";
    return html(
      "li",
      { class: `seat-${seat}${active ? " active" : ""}` },
      html("b", { class: "name", title: name }, name),
      html("small", {}, [match.seatTitles[seat], state].filter(Boolean).join(" · ")),
      html("span", { class: "points" }, (over || game.scored) && frame.points[seat]),
    );
  };
  refill(byId("seats"), range(game.seats.length).map(card));
}

function showStatus(game, ply) {
  const last = game.frames.length - 1;
  const state = ply === last ? html("b", { id: "outcome" }, game.outcome) : game.setupSummary;
  refill(
    byId("status"),
    html("span", {}, `Game ${game.index} · move ${ply} of ${last}`),
    html("span", {}, state),
  );
}

function showDetails(match, game, ply, mayRead) {
  const frame = game.frames[ply];
  const stderr = (text) => text && html("pre", { title: "The bot's stderr" }, text);
  const fault = ply === game.frames.length - 1 && game.fault;
  const parts = [
    fault &&
      html("div", { class: "fault" }, fault.text, mayRead(fault.seat) && stderr(fault.stderr)),
  ];
  if (ply === 0) {
    parts.push(
      html("p", { class: "quiet" }, "The start. Press play, or step with the arrow keys."),
    );
  } else {
    const pair = ([key, value]) => html("div", {}, html("dt", {}, key), html("dd", {}, value));
    parts.push(
      html(
        "p",
        { class: `headline seat-${frame.seat}` },
        html("b", {}, seatName(match, game, frame.seat)),
        html("span", { class: "quiet" }, "plays"),
        html("code", {}, frame.move),
        html("small", {}, "ms" in frame ? timeText(frame.ms) : "opening"),
      ),
      frame.waited &&
        html("small", {}, `${timeText(frame.waited)} of it was excused: the machine was busy.`),
      mayRead(frame.seat) && [html("dl", {}, (frame.info ?? []).map(pair)), stderr(frame.stderr)],
    );
  }
  refill(byId("details"), parts);
}

function listMoves(game, goTo) {
  const button = (frame, i) => {
    const attributes = { class: `seat-${frame.seat}`, title: frame.move, tabindex: -1 };
    return onClick(html("button", attributes, html("small", {}, i + 1), frame.move), () =>
      goTo(i + 1),
    );
  };
  refill(byId("moves"), game.frames.slice(1).map(button));
  byId("moves").style.setProperty("--columns", game.seats.length === 2 ? 4 : game.seats.length);
  byId("moves").scrollTop = 0;
}

function markMove(ply) {
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = list.children[ply - 1];
  if (!button) return;
  button.setAttribute("aria-current", "true");
  reveal(button, list, 2 * button.offsetHeight);
}

function positionRequest(match, game, ply) {
  const moves = game.frames.slice(1, ply + 1).map((frame) => frame.move);
  return JSON.stringify({ game: match.game, setup: game.setup, moves });
}
