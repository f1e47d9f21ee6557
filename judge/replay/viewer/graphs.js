// Points, values and times over a game. A series is one seat's list of [ply, number].
"use strict";

const GRAPH_WIDTH = 1000;
const GRAPH_HEIGHT = 100;

const extent = (series) =>
  series
    .flat()
    .reduce(
      ([least, most], [, number]) => [Math.min(least, number), Math.max(most, number)],
      [0, 0],
    );

/** Maps numbers to heights from 0 to 1. */
function linearScale([least, most]) {
  return (number) => (number - least) / (most - least || 1);
}

/** Linear near zero and logarithmic far out, so that a score for a win flattens nothing else. */
function valueScale(series) {
  const sizes = series
    .map(([, value]) => Math.abs(value))
    .filter(Boolean)
    .sort((a, b) => a - b);
  const typical = 2 * (sizes[Math.floor(sizes.length / 4)] ?? 1);
  const furthest = Math.asinh((sizes.at(-1) ?? 1) / typical);
  return (value) => 0.5 + Math.asinh(value / typical) / furthest / 2;
}

class Graph {
  /** `shape` is "steps", "line" or "bars". `level` is the height of a dashed line, if any. */
  constructor({ title, series, scales, shape, text, level }, plies, goTo) {
    Object.assign(this, { series, text, plies });
    const paths = series.map((points, seat) => {
      const places = points.map(([ply, number]) => [this.x(ply), this.y(scales[seat](number))]);
      return (
        places.length > 0 &&
        svg("path", { d: this.path(shape, places), class: `${shape} seat-${seat}` })
      );
    });
    this.cursor = svg("path", { class: "cursor" });
    this.legend = html("span", { class: "legend" });
    const plot = svg(
      "svg",
      { viewBox: `0 0 ${GRAPH_WIDTH} ${GRAPH_HEIGHT}`, preserveAspectRatio: "none" },
      level !== undefined &&
        svg("path", { d: `M0 ${this.y(level)}H${GRAPH_WIDTH}`, class: "level" }),
      paths,
      this.cursor,
    );
    const seek = (event) => {
      const { left, width } = plot.getBoundingClientRect();
      if (event.buttons === 1)
        goTo(Math.round(((event.clientX - left) / width) * (plies + 1) - 0.5));
    };
    plot.addEventListener("pointerdown", seek);
    plot.addEventListener("pointermove", seek);
    this.element = html(
      "figure",
      {},
      html("figcaption", {}, html("h2", {}, title), this.legend),
      plot,
    );
  }

  x(ply) {
    return ((ply + 0.5) / (this.plies + 1)) * GRAPH_WIDTH;
  }

  y(height) {
    return GRAPH_HEIGHT * (0.96 - 0.9 * height);
  }

  path(shape, places) {
    const half = (0.36 * GRAPH_WIDTH) / (this.plies + 1);
    const floor = this.y(0) + 2; // A move that took no time still shows.
    const segments = {
      steps: ([x, y]) => `H${x}V${y}`,
      line: ([x, y]) => `L${x} ${y}`,
      bars: ([x, y]) => `M${x - half} ${floor}V${y}H${x + half}V${floor}z`,
    };
    return `M${places[0].join(" ")}${places.map(segments[shape]).join("")}`;
  }

  show(ply) {
    this.cursor.setAttribute("d", `M${this.x(ply)} 0V${GRAPH_HEIGHT}`);
    const latest = this.series.map((points) => points.findLast(([when]) => when <= ply));
    refill(
      this.legend,
      latest.map(
        (point, seat) => point && html("b", { class: `seat-${seat}` }, this.text(point[1])),
      ),
    );
  }
}

/** `mayRead(seat)` says whether that bot's own values may be shown. */
function makeGraphs(match, game, mayRead, goTo) {
  const seats = range(game.seats.length);
  const ofMoves = (seat, key) =>
    game.frames.flatMap((frame, ply) =>
      frame.seat === seat && key in frame ? [[ply, frame[key]]] : [],
    );
  const scoredFrames = game.scored ? game.frames : [];
  const points = seats.map((seat) => scoredFrames.map((frame, ply) => [ply, frame.points[seat]]));
  const values = seats.map((seat) => (mayRead(seat) ? ofMoves(seat, "value") : []));
  const times = seats.map((seat) => ofMoves(seat, "ms"));
  const timeScale = linearScale([0, Math.max(extent(times)[1], match.moveTime ?? 0)]);
  const pointScale = linearScale(extent(points));
  const graphs = [
    {
      title: "Points",
      series: points,
      scales: seats.map(() => pointScale),
      shape: "steps",
      text: grouped,
    },
    {
      title: "Value, on each bot's scale",
      series: values,
      scales: values.map(valueScale),
      shape: "line",
      text: grouped,
      level: 0.5,
    },
    {
      title: "Time",
      series: times,
      scales: seats.map(() => timeScale),
      shape: "bars",
      text: timeText,
      level: match.moveTime && timeScale(match.moveTime),
    },
  ];
  return graphs
    .filter(({ series }) => series.some((numbers) => numbers.length > 0))
    .map((graph) => new Graph(graph, game.frames.length - 1, goTo));
}
