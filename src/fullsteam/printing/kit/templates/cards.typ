// Unit cards, three abreast; a unit with much to record has a sheet the width of the page.

#import "style.typ": *

#let most-boxes = 60

#let cross = for ends in (((0.5, 0.5), (3.3, 3.3)), ((3.3, 0.5), (0.5, 3.3))) {
  trace(ends, stroke: 1.1pt + ink)
}
#let tick-box(lost) = box(width: 3.8mm, height: 3.8mm, stroke: 0.6pt + ink, radius: 0.4mm, if lost { cross })

#let boxes(track) = if track.total > most-boxes [
  #(track.total - track.lost) of #track.total left #box(width: 1fr, line(length: 100%, stroke: hair))
] else {
  set par(leading: 0.5mm)
  let fives = range(track.total).map(index => tick-box(index < track.lost)).chunks(5)
  fives.map(five => box(five.join(h(0.6mm)))).join(h(0.8mm) + [ ])
}

#let labelled(rows, gutter: 1.5mm) = grid(
  columns: (auto, 1fr),
  column-gutter: 2mm,
  row-gutter: gutter,
  ..rows.map(((label, value)) => (caption(label, size: 1em), value)).flatten(),
)

#let tracks(card) = {
  let label(track) = pad(top: 0.9mm, track.label)
  labelled(card.tracks.map(track => (label(track), boxes(track))), gutter: 1.4mm)
}

#let portrait(record, size) = if record.art != "" {
  let (width, length) = record.proportions
  picture(record.art, record.card.side, width * size, length * size)
}

#let banner(record) = block(width: 100%, fill: colour(record.card.side), inset: (x: 2.2mm, y: 2mm), {
  set text(10.5pt, fill: white, weight: "bold")
  let mark = sign(record.card.side) + record.mark
  grid(columns: (1fr, auto), column-gutter: 2mm, name-of(record.card), mark)
})

#let identity(card) = {
  emph(card.kind)
  if card.seat not in ("", card.side) { text(fill: soft)[ · #card.seat] }
  for words in card.badges [ #badge(words)]
}

#let small-card(record) = {
  let card = record.card
  let narrow = card.tracks.all(track => track.total <= 5)
  grid(
    columns: (1fr, auto),
    column-gutter: 1mm,
    stack(spacing: 2mm, identity(card), if narrow { tracks(card) }),
    portrait(record, if narrow { 14mm } else { 9mm }),
  )
  if not narrow { pad(top: 1mm, tracks(card)) }
  v(2mm)
  labelled(card.lines)
}

#let is-wordy(card) = card.lines.map(line => line.join().len()).sum(default: 0) > 240

#let large-card(record) = {
  let card = record.card
  grid(
    columns: if is-wordy(card) { (24mm, 2fr, 3fr) } else { (24mm, 3fr, 2fr) },
    column-gutter: 4mm,
    align(center, portrait(record, 24mm)),
    stack(spacing: 2.5mm, identity(card), tracks(card)),
    labelled(card.lines),
  )
}

#let is-large(card) = {
  let totals = card.tracks.map(track => track.total)
  is-wordy(card) or totals.sum(default: 0) > 30 or totals.len() > 1 and calc.max(..totals) > 9
}

#let cards(records) = {
  set text(8.5pt)
  set par(leading: 0.45em, spacing: 0pt)
  set block(spacing: 0pt)
  let abreast(records, count, face) = for row in records.chunks(count) {
    block(below: 2.5mm, breakable: false, grid(
      columns: (1fr,) * count,
      column-gutter: 2.5mm,
      ..row.map(record => grid.cell(
        stroke: 0.6pt + ink,
        banner(record) + pad(x: 2.2mm, top: 2.2mm, bottom: 3.5mm, face(record)),
      )),
    ))
  }
  let playing = records.filter(record => record.card.gone == none)
  for wild in (false, true) {
    let these = playing.filter(record => (record.card.side == "") == wild)
    abreast(these.filter(record => is-large(record.card)), 1, large-card)
    abreast(these.filter(record => not is-large(record.card)), 3, small-card)
  }
}
