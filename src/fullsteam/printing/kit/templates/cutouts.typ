// Things to cut out, at their true size, under a bar to check that the printer kept it.

#import "style.typ": *

#let cut = 0.5pt + black
#let hatching = tiling(size: (1.5mm, 1.5mm), trace(((0, 1.5), (1.5, 0)), stroke: hair))

#let drawn(line, side) = {
  let style = (
    line: (stroke: 0.55pt + ink),
    faint: (stroke: (paint: soft, thickness: 0.5pt, dash: "densely-dotted")),
    solid: (fill: ink),
    shade: (fill: rgb("#e3dcc8"), stroke: 0.55pt + ink),
    side: (fill: colour(side)),
  ).at(line.ink)
  trace(line.points, closed: "fill" in style, ..style)
}

#let piece(cutout) = {
  set par(leading: 0.35em)
  trace(cutout.outline, closed: true, fill: if cutout.stamps == () { tint })
  for line in cutout.lines.filter(line => line.ink == "shade") { drawn(line, cutout.side) }
  for stamp in cutout.stamps {
    centred(stamp.at, picture(stamp.art, cutout.side, stamp.width * 1mm, stamp.length * 1mm))
  }
  for line in cutout.lines.filter(line => line.ink != "shade") { drawn(line, cutout.side) }
  for label in cutout.labels {
    let (size, weight) = (label.size * 1mm, if label.bold { "bold" } else { "regular" })
    let words = if label.room == none { text(size, weight: weight, label.text) } else {
      fitted(label.room * 1mm, size, label.text, weight: weight)
    }
    centred(label.at, heading: label.heading, words)
  }
  trace(cutout.outline, closed: true, stroke: cut)
}

#let flap(corner, width, height, words, turn) = place(corner, box(
  width: width,
  height: height,
  fill: white,
  box(width: 100%, height: 100%, fill: hatching, stroke: cut, align(center + horizon, rotate(
    turn,
    reflow: true,
    box(fill: white, outset: 0.6mm, fitted(calc.max(width, height) - 3mm, 7pt, words)),
  ))),
))

#let laid(part) = {
  let ((x, y), (width, height), (beside, below)) = (part.at, part.size, part.flaps).map(mm)
  let (left-edge, top-edge) = mm(part.corner)
  let window = box(width: width, height: height, clip: part.caption != "", outset: 0.1mm, {
    place(dx: -left-edge, dy: -top-edge, box(piece(part.piece)))
    if beside > 0mm { flap(top + right, beside, height, part.caption, -90deg) }
    if below > 0mm { flap(bottom + left, width, below, part.caption, 0deg) }
  })
  let whole = box(stroke: if part.caption != "" { hair }, window)
  place(dx: x, dy: y, if part.turned { rotate(90deg, reflow: true, whole) } else { whole })
}

#let scale-bar(count, step, words) = grid(
  columns: (101.6mm, auto),
  column-gutter: 1.5mm,
  align: horizon,
  box(height: 1.6mm, width: count * step, stroke: 0.3pt + black, for index in range(0, count, step: 2) {
    place(dx: index * step, rect(width: step, height: 1.6mm, fill: black))
  }),
  text(7.5pt, words),
)

#let scale-check = grid(
  columns: (auto, 1fr),
  column-gutter: 4mm,
  align: horizon,
  stack(spacing: 0.8mm, scale-bar(10, 10mm)[100 mm], scale-bar(4, 1in)[4 in]),
  align(right, text(7.5pt)[
    *Measure a bar before you cut.* \ If it is out, print again at actual size (100%).
  ]),
)

// As large as leaves the pieces the room that they were laid out for.
#let head(aid, listed) = layout(room => for size in (9pt, 8.5pt, 8pt, 7pt, 6pt, 5pt) {
  let aside = if aid.changed [#changed ] + if kit.scale > 1 [*Scale 1:#kit.scale*]
  let body = block(width: room.width, inset: (bottom: 3mm), {
    masthead(aid.title, aside: aside, size: 16pt, listed: listed)
    set text(size)
    set par(leading: 0.4em, spacing: 0.55em)
    par(emph(aid.note))
    for item in aid.rules { par(rule(item)) }
    block(above: 2.5mm, scale-check)
  })
  if measure(body).height <= kit.sheet.head * 1mm or size == 5pt { return body }
})

// An aid that does not fill a page may share one.
#let aid-pages(aid) = for (index, parts) in aid.pages.enumerate() {
  let ends = parts.map(part => part.at.last() + part.size.at(if part.turned { 0 } else { 1 }))
  block(above: 8mm, breakable: false, stack(
    head(aid, index == 0),
    block(width: 100%, height: calc.max(0, ..ends) * 1mm, for part in parts { laid(part) }),
  ))
}
