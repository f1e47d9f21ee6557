// Gomoku and Connect Four: X is seat 0, and O is seat 1.
"use strict";

{
  const STEP = 40;

  function gridLines(size) {
    const end = (size - 1) * STEP;
    const d = range(size)
      .map((i) => `M0 ${i * STEP}H${end}M${i * STEP} 0V${end}`)
      .join("");
    const stars =
      size < 11
        ? []
        : [3, size - 4].flatMap((x) => [
            [x, 3],
            [x, size - 4],
          ]);
    if (size % 2) stars.push([(size - 1) / 2, (size - 1) / 2]);
    return [
      svg("path", { d, class: "grid-lines" }),
      stars.map(([x, y]) => disc(x * STEP, y * STEP, 3.5, "star")),
      range(size).map((i) => [
        label(i * STEP, -30, "on-wood", i),
        label(-30, i * STEP, "on-wood", i),
      ]),
    ];
  }

  function stone({ x, y, letter, was }, number) {
    const colour = letter === "X" ? "black" : "white";
    const piece = [
      disc(1, 2, 18.5, "shadow"),
      disc(0, 0, 18.5, `${colour}-stone`),
      label(0, 0, `number on-${colour}`, number),
      letter !== was && disc(0, 0, 19.5, "newest"),
    ];
    return at(x * STEP, y * STEP, letter === was ? piece : appearing(piece, { duration: 180 }));
  }

  function forbiddenMark(point) {
    const [x, y] = point.split(",");
    const cross = svg("path", { d: "M-8-8L8 8M8-8L-8 8", class: "forbidden" });
    return at(x * STEP, y * STEP, svg("title", {}, "Forbidden"), cross);
  }

  boards.gomoku = {
    title: "Gomoku",
    draw({ game, frame, view, earlier }) {
      const size = view.indexOf("/");
      const numbers = new Map(game.frames.map(({ move }, ply) => [move, ply]));
      const edge = -46;
      const side = (size - 1) * STEP + 76;
      return canvas(
        edge,
        edge,
        side,
        side,
        stoneShading(),
        box(edge, edge, side, side, 14, "wood"),
        gridLines(size),
        (frame.forbidden ?? []).map(forbiddenMark),
        gridCells(view, earlier)
          .filter((cell) => cell.letter !== ".")
          .map((cell) => stone(cell, numbers.get(`${cell.x},${cell.y}`))),
      );
    },
  };
}

{
  const CELL = 100;
  const HOLE = 39;
  const RIM = 14;
  const middle = (index) => (index + 0.5) * CELL;

  function counter({ x, y, letter, was }) {
    const piece = [
      disc(0, 0, HOLE + 3, `counter seat-${letter === "X" ? 0 : 1}`),
      disc(0, 0, HOLE - 12, "groove"),
      letter !== was && disc(0, 0, 9, "pip"),
    ];
    const drop = { duration: 150 * Math.sqrt(y + 1), easing: "cubic-bezier(0.4, 0, 0.9, 0.6)" };
    return at(
      middle(x),
      middle(y),
      letter === was ? piece : arriving(piece, 0, -(y + 1) * CELL, drop),
    );
  }

  /** One path with the holes cut out, so that a counter falls behind it. */
  function rack(cells, width, height) {
    const holes = cells.map(
      ({ x, y }) => `M${middle(x)} ${middle(y) - HOLE}a${HOLE} ${HOLE} 0 1 0 .01 0z`,
    );
    const corner = (dx, dy) => `a${RIM} ${RIM} 0 0 1 ${dx * RIM} ${dy * RIM}`;
    const outline =
      `M0 ${-RIM}h${width}${corner(1, 1)}v${height}${corner(-1, 1)}` +
      `h${-width}${corner(-1, -1)}v${-height}${corner(1, -1)}z`;
    return svg("path", { d: outline + holes.join(""), class: "rack" });
  }

  boards.connect4 = {
    title: "Connect Four",
    draw({ view, earlier }) {
      const cells = gridCells(view, earlier);
      const columns = view.indexOf("/");
      const [width, height] = [columns * CELL, (cells.length / columns) * CELL];
      return canvas(
        -RIM,
        -RIM,
        width + 2 * RIM,
        height + 2 * RIM + 40,
        cells.filter((cell) => cell.letter !== ".").map(counter),
        rack(cells, width, height),
        range(columns).map((x) => label(middle(x), height + RIM + 24, "caption", x + 1)),
      );
    },
  };
}
