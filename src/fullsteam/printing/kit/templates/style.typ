// The kit's data, and the type, colours and small pieces that every page shares.
// Nothing is told by colour alone, since many will print in black and white.

#let kit = json(bytes(sys.inputs.kit))

#let ink = rgb("#1c2833")
#let soft = rgb("#565c60")
#let hair = 0.4pt + rgb("#9a9a96")
#let tint = rgb("#f4efe2")
#let brass = rgb("#b9852a")

#let mm(pair) = pair.map(figure => figure * 1mm)

#let liveries = kit.sides.map(side => (side.id, side)).to-dict()
#let colour(side) = if side in liveries { rgb(liveries.at(side).colour) } else { soft }
#let sign(side) = if side in liveries {
  text(font: "DejaVu Sans Mono", weight: "regular", liveries.at(side).sign) + h(0.2em)
}

// A name that can be broken across lines even if it has no spaces.
#let name-of(card) = {
  show regex("\\S{18,}"): word => word.text.clusters().chunks(6).map(run => box(run.join())).join()
  card.name
}

#let caption(words, size: 0.9em) = text(size, fill: soft, tracking: 0.03em, smallcaps(words))
#let badge(words) = box(
  fill: ink,
  radius: 0.2em,
  inset: (x: 0.3em),
  outset: (y: 0.22em),
  text(0.85em, fill: white, weight: "bold", words),
)
#let changed = badge[changed]
#let origin(item) = if item.origin == "user" { badge[yours] } else { caption(item.origin) } + if item.changed [ #changed]
#let rule(item) = [*#item.title* #origin(item) #h(0.15em) #item.text]

#let subhead(words, aside: none) = block(
  width: 100%,
  above: 1.2em,
  below: 0.55em,
  inset: (bottom: 0.3em),
  stroke: (bottom: 0.6pt + ink),
  sticky: true,
  text(1.1em, weight: "bold", words) + h(1fr) + aside,
)

// The top of a page. Its heading is what the contents list and the PDF's bookmarks show.
#let masthead(title, aside: none, size: 20pt, fill: ink, listed: true, before: none) = block(
  width: 100%,
  below: 3mm,
  inset: (bottom: 2.2mm),
  stroke: (bottom: 1.4pt + brass),
  grid(
    columns: (1fr, auto),
    column-gutter: 4mm,
    align: bottom,
    text(size, fill: fill, weight: "bold", {
      set heading(outlined: false) if not listed
      before + box(heading(title))
    }),
    aside,
  ),
)

// Content made smaller, if need be, to be no wider than `room`.
#let squeezed(room, body) = context {
  let width = measure(body).width
  if width <= room { body } else { scale(room / width * 100%, reflow: true, box(width: width, body)) }
}

// Words that fit `room`: made smaller, but never too small to read. Past that they lose their middle.
#let smallest = 5pt
#let fitted(room, size, words, ..style) = context {
  let width(words) = measure(text(calc.min(size, smallest), ..style, words)).width
  let letters = words.clusters()
  let kept = letters.len()
  let shown = words
  while kept > 2 and width(shown) > room {
    kept = calc.min(kept - 1, calc.floor(kept * (room / width(shown))) + 1)
    let end = calc.floor(kept / 3)
    shown = (..letters.slice(0, kept - end), "…", ..letters.slice(letters.len() - end)).join()
  }
  squeezed(room, text(size, ..style, shown))
}

// Content centred on a point of a drawing, and turned about it.
#let centred(at, body, heading: 0) = {
  let roomy = box(width: 400mm, height: 400mm, align(center + horizon, body))
  let point = box(width: 0mm, height: 0mm, place(top + left, dx: -200mm, dy: -200mm, roomy))
  place(top + left, dx: at.at(0) * 1mm, dy: at.at(1) * 1mm, rotate(heading * 1deg, point))
}

#let trace(points, closed: false, ..style) = place(curve(
  ..style,
  curve.move(mm(points.first())),
  ..points.slice(1).map(point => curve.line(mm(point))),
  ..if closed { (curve.close(mode: "straight"),) },
))

#let svg(inside, width, height) = image(
  bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>" + inside + "</svg>"),
  format: "svg",
  width: width,
  height: height,
  fit: "stretch",
)

// A unit's picture in its side's colours; a plain arrowhead if the rule set has none.
#let picture(art, side, width, length) = {
  let arrowhead = "<path d='M50 8 84 88 50 70 16 88z' fill='currentColor'/>"
  let shapes = kit.art.at(art, default: arrowhead)
  svg(shapes.replace("currentColor", colour(side).to-hex()), width, length)
}

#let striped(header, rows, columns: auto, align: left) = table(
  columns: if columns == auto { header.len() } else { columns },
  align: align,
  stroke: none,
  inset: (x: 0.4em, y: 0.3em),
  fill: (_, row) => if calc.odd(row) { tint },
  table.header(..header.map(caption)),
  ..rows.flatten(),
)
