// The table from above. Each kind of ground has a texture as well as a colour.

#import "style.typ": *

#let pen = 0.35pt + ink.lighten(35%)
#let strokes(..paths) = for points in paths.pos() { trace(points, stroke: pen) }
#let ring(x, y, radius) = place(dx: x * 1mm, dy: y * 1mm, circle(radius: radius * 1mm, stroke: pen))
#let grounds = (
  open: ("#f7f5e4", none),
  road: ("#e2d5b4", none),
  hill: ("#eadfb4", strokes(((0.5, 2), (1.2, 1.2), (2, 1.2), (2.7, 2)))),
  cliff: ("#bfae9a", strokes(((0, 4), (4, 0)), ((0, 2), (2, 0)), ((2, 4), (4, 2)))),
  scrub: ("#dde6bd", strokes(((0.8, 1), (1.4, 2), (2, 1)), ((1.4, 0.8), (1.4, 2)))),
  forest: ("#b4d0a2", ring(0.2, 0.2, 0.8) + ring(2.4, 2.4, 0.6)),
  swamp: ("#c3d6cb", strokes(((0.3, 2), (2.7, 2)), ((1.5, 1), (1.5, 2)), ((0.9, 2.6), (2.1, 2.6)))),
  sand: ("#f8ecc4", ring(0.6, 0.8, 0.08) + ring(2.6, 1.6, 0.08) + ring(1.4, 3, 0.08)),
  water: ("#bcdbea", strokes(((0.3, 2), (1, 1.5), (1.7, 2), (2.4, 1.5), (3.1, 2)))),
  rock: ("#c9c8c3", strokes(((0.4, 2.4), (1.3, 1), (2.4, 1.5), (2.8, 2.6)))),
  building: ("#d9b49e", strokes(((0, 1), (4, 1)), ((0, 3), (4, 3)), ((2, 1), (2, 3)))),
)
#let backdrops = (sky: rgb("#f1f8fb"), land: rgb("#f7f5e4"), sea: rgb("#e6f2f7"))

#let texture(ground, clear: 0%) = {
  let (shade, marks) = grounds.at(ground)
  let fill = rgb(shade).transparentize(clear)
  if marks == none { return fill }
  // The shade overhangs its tile, or viewers show the seams.
  tiling(size: (4mm, 4mm), place(dx: -1mm, dy: -1mm, square(size: 6mm, fill: fill)) + marks)
}

#let area(shape, pictured) = if shape.style not in grounds {
  let dash = if shape.style == "path" { "solid" } else { "dashed" }
  trace(shape.points, closed: shape.closed, stroke: (paint: ink, thickness: 0.9pt, dash: dash))
} else if shape.closed {
  let fill = texture(shape.style, clear: if pictured { 60% } else { 0% })
  trace(shape.points, closed: true, fill: fill, stroke: pen)
} else {
  trace(shape.points, stroke: 1.6pt + soft)
}

#let figure-of(pin) = {
  let (width, length) = mm(pin.size)
  let paint = colour(pin.side)
  centred(pin.at, heading: pin.heading, box(
    width: width,
    height: length,
    radius: width / 2,
    fill: white.transparentize(25%),
    stroke: 0.6pt + paint,
    picture(pin.art, pin.side, width, length)
      + place(top + center, dy: -1.5mm, polygon(fill: paint, (0mm, 1.5mm), (1mm, 0mm), (2mm, 1.5mm))),
  ))
}

#let plate(body) = box(fill: white, radius: 0.6mm, outset: 0.5mm, body)

#let board(map) = {
  let (width, height) = map.size
  if map.picture != none {
    let whole = "<image width='100' height='100' preserveAspectRatio='none' href='" + kit.picture + "'/>"
    place(svg(whole, ..mm(map.picture)))
  }
  for shape in map.shapes { area(shape, map.picture != none) }
  let grid-line = 0.25pt + ink.transparentize(75%)
  for (x, _) in map.columns { trace(((x, 0), (x, height)), stroke: grid-line) }
  for (y, _) in map.rows { trace(((0, y), (width, y)), stroke: grid-line) }
  for pin in map.pins { figure-of(pin) }
  for pin in map.pins { trace((pin.hook, pin.tag), stroke: 0.5pt + ink) }
  for (name, at) in map.places { centred(at, plate(text(7.5pt, style: "italic", name))) }
  for pin in map.pins {
    centred(pin.tag, plate(text(7.5pt, text(fill: colour(pin.side), sign(pin.side)) + strong(pin.mark))))
  }
}

#let table-map(map) = block(breakable: false, width: 100%, {
  let (width, height) = mm(map.size)
  set text(7pt)
  align(center, pad(left: 6mm, top: 3.5mm, box(width: width, height: height, {
    set align(left)
    for (x, figure) in map.columns { centred((x, -2.2), str(figure)) }
    for (y, figure) in map.rows { centred((-3.6, y), str(figure)) }
    let backdrop = backdrops.at(map.backdrop)
    box(width: width, height: height, clip: true, fill: backdrop, stroke: 0.9pt + ink, board(map))
  })))
  set text(8pt, fill: soft)
  v(-1mm)
  for ground in map.grounds {
    let swatch = box(width: 6mm, height: 4mm, baseline: 1.2mm, fill: texture(ground), stroke: pen)
    box(swatch + h(1mm) + ground)
    h(4mm)
  }
  h(1fr)
  box[The table is #kit.table.]
})
